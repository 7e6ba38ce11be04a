"""Scoring predictions, or an engine, against a dataset."""
