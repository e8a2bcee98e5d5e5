"""Pure functions on text: Markdown, YAML, links, times and overlap. Nothing here reads the store."""
