"""Measures. A scorer gives a row of counts for one answer; each measure follows from the sum of the rows."""
