"""The operations on highlights."""
