"""Writing the store as a vault: a folder of Markdown files, with links that Obsidian follows.

`paths` gives each item its place, `links` points links at those places, `front_matter` writes each file's properties,
and `writing` puts the files together.
"""
