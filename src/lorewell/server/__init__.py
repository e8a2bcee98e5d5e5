"""The doors that other programs come through."""
