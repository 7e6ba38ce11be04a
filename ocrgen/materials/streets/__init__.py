"""The painted pictures that streets are built from: fronts, floors, ceilings, and cut-outs. None has text."""
