"""Methods that stand on the rest: the resolution probe, OCR-error pairs and their corrector."""
