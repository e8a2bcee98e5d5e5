"""Every operation, in families. A module here holds only `@operation` functions and their result types.

The work behind an operation lives in the packages below this one. A new module must be listed in `MODULES`.
"""

MODULES = (
    "lorewell.operations.search.find",
    "lorewell.operations.items.reading",
    "lorewell.operations.items.editing",
    "lorewell.operations.automation.flows",
    "lorewell.operations.graph.edges",
    "lorewell.operations.enrich.links",
    "lorewell.operations.items.history",
    "lorewell.operations.enrich.text",
    "lorewell.operations.search.answers",
    "lorewell.operations.knowledge.errors",
    "lorewell.operations.knowledge.decisions",
    "lorewell.operations.knowledge.docs",
    "lorewell.operations.knowledge.standards",
    "lorewell.operations.knowledge.evidence",
    "lorewell.operations.knowledge.briefs",
    "lorewell.operations.ingest.files",
    "lorewell.operations.ingest.web",
    "lorewell.operations.ingest.uploads",
    "lorewell.operations.ingest.sources",
    "lorewell.operations.enrich.media",
    "lorewell.operations.admin.stats",
    "lorewell.operations.admin.jobs",
    "lorewell.operations.admin.accounts",
    "lorewell.operations.graph.nodes",
    "lorewell.operations.search.research",
    "lorewell.operations.items.dimensions",
    "lorewell.operations.items.pins",
    "lorewell.operations.automation.runs",
    "lorewell.operations.automation.chat",
    "lorewell.operations.automation.delegation",
    "lorewell.operations.automation.integrate",
    "lorewell.operations.automation.undo",
    "lorewell.operations.graph.browsing",
    "lorewell.operations.knowledge.lists",
    "lorewell.operations.admin.transfer",
    "lorewell.operations.admin.repair",
)
"""The registry imports these in order until it finds a name, so those that must start fast come first."""
