"""The operations on works, their highlights, and the notes that cite them."""
