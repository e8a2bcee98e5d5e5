"""From text to passages and terms, and from a query to ranked passages."""
