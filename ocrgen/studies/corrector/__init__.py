"""A sequence-to-sequence model that undoes OCR errors."""
