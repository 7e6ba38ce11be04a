"""What a finished image shows: geometry, legibility, structure and the record."""
