"""The operations, one module to a family."""

# The registry imports these in order until it finds a name, so the families that must start fast come first.
FAMILIES = tuple(
    f"{__name__}.{family}"
    for family in (
        *("search", "items", "flows", "graph", "connecting", "history", "enrich", "answers"),
        *("errors", "decisions", "docs", "standards", "evidence", "briefs"),
        *("ingest", "fetching", "uploads", "media", "upkeep", "accounts"),
        *("nodes", "sorting", "runs", "chat", "delegation", "integrating", "undo", "browsing"),
        *("portability", "repairing"),
    )
)
