"""The rules: reading them from Markdown, which are in force, and finding those that bear on something."""
