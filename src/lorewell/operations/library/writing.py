"""The operations that check and export a note that cites works."""
