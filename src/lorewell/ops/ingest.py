"""Indexing files and folders."""

from typing import Annotated

from lorewell.errors import NotFoundError, quote
from lorewell.grants import Grant
from lorewell.ops.arguments import Line, Sources, Tags, about
from lorewell.ops.mirroring import Mirroring, Report
from lorewell.ops.tagging import retag
from lorewell.providers.llm import LanguageModel
from lorewell.registry import Context, Effect, operation
from lorewell.sources.folders import Found, Source
from lorewell.types import Item


@operation(Effect.WRITE, needs=[Grant.INDEX_DOCS, Grant.INDEX_CODE], slow=True)
def add(
    context: Context,
    sources: Annotated[Sources, about("Files, folders and globs such as src/**/*.py.")],
    project: Annotated[Line | None, about("The project to file them under.")] = None,
    tags: Tags | None = None,
    enrich: Annotated[bool, about("Let the language model summarise, cut and tag them, which may cost money.")] = False,
    force: Annotated[bool, about("Read unchanged files too, and accept that most of a folder has gone.")] = False,
) -> Report:
    """Index files. Run it again to take in edits and drop vanished files. The files are never changed."""
    tags = (tags or {}) | ({} if project is None else {"project": [project] if project else []})
    retag(context, Item(id=""), tags)  # a bad tag is refused before anything is written
    mirroring = Mirroring(context, tags, force=force, enrich=enrich)
    parsed = [Source.parse(text) for text in sources]
    total = 0
    for text, source in zip(sources, parsed, strict=True):
        if source.absent and not ((known := any(mirroring.known(source))) and force):
            advice = "To drop what was indexed from it, add it with force (--force)." if known else "Check the path."
            raise NotFoundError(f"There is no file or folder at {quote(text)}. {advice}")
        entries = [isinstance(entry, Found) for entry in source.walk()]
        if source.pattern and not entries and not any(mirroring.known(source)):
            raise NotFoundError(f"No file matches {quote(source.shown)}. Check the pattern and the ignore files.")
        total += sum(entries)
    for source in parsed:
        mirroring.sync(source, total)
    if enrich and not ((model := LanguageModel.configured(context.settings)) and model.chosen):
        mirroring.report.warnings.append(
            "enrich had no effect: background work uses a model only if Lorewell's own settings name it. "
            "Set LOREWELL_MODEL, LOREWELL_OPENAI_KEY or LOREWELL_ANTHROPIC_KEY."
        )
    return mirroring.report
