"""A small library, whose records, versions and highlights are saved directly, as no reader is under test."""

from lorewell.core.types import MARKDOWN
from lorewell.store.schema import items
from lorewell.text import formats
from tests.support.samples import pdf

SMITH_PAGES = (
    "Caffeine and sleep\nWe followed two hundred nurses for a year.",
    "Caffeine delays the onset of sleep by forty minutes.\nThe effect is dose-dependent.",
)


def save(kb, id, content, *, content_type=MARKDOWN, title=None, created=None, metadata=None, **tags):
    """Save an item of any content type."""
    kb.call(
        "put", id=id, content=content, title=title, tags={"kind": "docs"} | tags, created=created, metadata=metadata
    )
    context = kb._context
    with context.store.transaction():
        context.db.writer.execute(items.update().where(items.c.id == id).values(content_type=content_type))
    return id


def record(kb, key, title, surnames, year, abstract="", **tags):
    """Save the record of a work."""
    tags |= {"citekey": key, "surname": surnames, "author": [f"A. {name}" for name in surnames], "year": year}
    tags["metadata"] = {"csl": {"id": key, "type": "book", "title": title, "abstract": abstract}}
    return save(kb, f"@{key}", f"# {title}\n\n{abstract}", content_type=formats.REFERENCE, title=title, **tags)


def paper(kb, folder, name, *pages, of=None):
    """Add a PDF, perhaps as a version of a work. Returns its id."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / name
    path.write_bytes(pdf(*pages))
    kb.add(folder)
    if of:
        kb.call("put", id=path.as_uri(), tags={"same_work_as": of})
    return path.as_uri()


def fill(kb, root):
    """Save four records, a PDF with a highlight for the first, a PDF that has no record, and a note."""
    lancet = {"venue": "The Lancet", "collection": "Thesis/Sleep", "work_type": "article-journal"}
    record(kb, "smith2004", "Caffeine and sleep", ["Smith", "Chen"], 2004, created="2026-01-10", **lancet)
    abstract = "Caffeine does not delay sleep in habitual drinkers."
    record(kb, "muller1999", "A habit of coffee", ["Müller"], 1999, abstract, created="2026-03-05", venue="Sleep")
    record(kb, "berg2010", "Tides", ["van der Berg"], 2010, created="2026-02-01", collection=["Thesis", "Harbours"])
    record(kb, "orsted", "Zinc", ["Ørsted", "Smith", "Ito"], None, created="2025-12-31", collection="Thesis drafts")
    smith = paper(kb, root / "papers", "smith.pdf", *SMITH_PAGES, of="@smith2004")
    marked = "Caffeine delays the onset of sleep"
    save(kb, "mark", marked, content_type=formats.HIGHLIGHT, highlight_of=smith)
    loose = paper(kb, root / "loose", "harbour.pdf", "The north channel silts up every spring.")
    kb.put("Caffeine keeps me from sleep.", id="diary")
    return {"smith": smith, "loose": loose}
