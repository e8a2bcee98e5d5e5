"""Taking in the changes to a checkout that nobody asked to add. Only what was added from it before is looked at."""

from collections.abc import Sequence
from dataclasses import replace

from lorewell.checkouts.surveying import Difference
from lorewell.ingest.file_sync import FileSync
from lorewell.ingest.report import IngestReport
from lorewell.ingest.sync_state import Filing
from lorewell.registry import Context


def refresh(context: Context, differences: Sequence[Difference]) -> IngestReport:
    """Index the files that a survey found to differ, in the context's run.

    A new file is filed as whoever added its folder would have filed it, and with their grants.
    """
    context = context.unrestricted()
    selections = []
    for files, addition in differences:
        filing = Filing(context=context, tags={}, is_unowned=True)
        if addition:
            as_adder = replace(context, caller=replace(addition.caller, run=context.caller.run))
            filing = Filing(context=as_adder, tags=addition.tags, only_tags_new=True)
        selections.append((files, filing))
    return FileSync(context, refreshing=True).run(selections)
