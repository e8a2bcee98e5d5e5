"""Finding one's way in an item or a repository: outlines, pieces of an item, matching lines, and the uses of a name.

Nothing here is ranked or stored. Each answer is worked out from the text that the caller's checkout has.
"""
