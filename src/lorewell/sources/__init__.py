"""From files and URLs to documents. Nothing here touches the store.

`folders` finds files and `web` downloads URLs. `reading` has the table of file formats, and hands bytes to the right
module in `readers`, which gives a `Document`.
"""
