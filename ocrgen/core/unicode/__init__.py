"""The only package that imports ICU. Offsets here count code points, not ICU's UTF-16 units."""
