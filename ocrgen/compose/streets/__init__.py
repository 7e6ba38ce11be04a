"""Scenes with many texts at many depths: streets, malls, stations, shop aisles and roadsides."""
