"""Writing the store as a vault, and reading it back: a folder of Markdown files, with links that Obsidian follows.

`paths` gives each item its place, `links` points links at those places, `front_matter` writes each file's properties,
`evidence` links to what an item cites, `omissions` counts what is left out, and `writing` puts the files together.
`reading` turns them into items again, with the help of the `manifest`, and `importing` saves those.
"""
