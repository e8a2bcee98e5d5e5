"""The operation that writes references out."""
