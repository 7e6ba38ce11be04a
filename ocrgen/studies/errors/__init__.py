"""OCR errors in plain text: injecting them, and measuring how often they occur."""
