"""Taking in the changes to a checkout that nobody asked to add. Only what was added from it before is looked at."""

from dataclasses import replace

from lorewell.checkouts.surveying import Survey
from lorewell.ingest.file_saving import Filing
from lorewell.ingest.file_sync import FileSync
from lorewell.ingest.report import IngestReport
from lorewell.registry import Context
from lorewell.sources.folders import Source
from lorewell.write.merging import unrestricted


def refresh(context: Context, survey: Survey) -> IngestReport:
    """Index what has changed in a surveyed checkout, in the context's run.

    A new file is filed as whoever added its folder would have filed it, and with their grants.
    """
    context = unrestricted(context)
    selections: list[tuple[Source, Filing]] = []
    narrowest_first = sorted(survey.sources, key=lambda pair: -len(pair[1].selection))
    for source, addition in narrowest_first:
        as_adder = replace(context, caller=replace(addition.caller, run=context.caller.run))
        selections.append((source, Filing(context=as_adder, tags=addition.tags, only_tags_new=True)))
    if survey.others.paths:
        selections.append((survey.others, Filing(context=context, tags={})))
    return FileSync(context, refreshing=True).run(selections)
