"""Adapters for detectors, recognisers, erasers, translators and diffusion. Each imports its library late."""
