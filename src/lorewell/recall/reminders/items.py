"""Making a reminder of an item of any kind."""

import re

from lorewell.core.types import SESSION_PREFIX, Item
from lorewell.evidence.staleness import stale_evidence
from lorewell.knowledge.decisions import Decision
from lorewell.recall import gists
from lorewell.recall.reminders.texts import LONGEST_TITLE, Reminder
from lorewell.registry import Context
from lorewell.text import shortening
from lorewell.text.guidance_files import GUIDANCE

_LONGEST_COMMIT = 240
_LABELS = {"decisions": "Decision", "errors": "Known error", "standards": "Standard", "docs": "Doc"}
_PART_OF_TURN = re.compile(r"^(Edited|Committed|Outcome): (.*)", re.MULTILINE)


def of_items(context: Context, items: list[Item]) -> list[Reminder]:
    """Make a reminder of each of some items, with its gist and any stale mark."""
    stale = stale_evidence(context.store, [item.key for item in items])
    found = []
    for item in items:
        reminder = Reminder(
            id=item.id,
            key=item.id,
            label=_label(item),
            text=_in_brief(item),
            name=item.path or item.id,
            stale=str(stale[item.key][0]) if stale[item.key] else "",
            captured=item.is_captured,
        )
        found.append(reminder)
    return found


def _label(item: Item) -> str:
    if item.id.startswith(SESSION_PREFIX):
        return f"Session of {item.updated[:10]}"
    if item.kind == "commits":
        return f"Commit of {item.created[:10]}"
    if item.values(GUIDANCE):
        return "Guidance"
    if item.kind == "decisions" and not Decision.of(item).stands:
        return f"Decision that does not stand ({Decision.of(item).status})"
    return _LABELS.get(item.kind, "Note")


def _in_brief(item: Item) -> str:
    """Say on one line what an item is about, and what it tells. A captured fix's diffs wait for its error."""
    if item.id.startswith(SESSION_PREFIX):
        gist = _session_gist(item)
    elif item.kind == "commits":
        message = item.content.rpartition("\n\n")[0]  # its last paragraph lists its files
        gist = shortening.opening(message, _LONGEST_COMMIT)
    elif item.kind == "errors" and "files" in item.metadata:
        gist = item.summary
    else:
        gist = gists.gist(item)
    title = shortening.opening(item.title, LONGEST_TITLE).rstrip(".")
    if title and not gist.startswith(title.rstrip("…")):
        gist = f"{title}. {gist}"
    return " ".join(gist.split())


def _session_gist(record: Item) -> str:
    """Say what the last turn of a session that edited anything did, and how that ended. Later ones may be thanks."""
    turns = re.split(r"(?m)^(?=Asked: )", record.content)
    working_turns = [turn for turn in turns if re.search(r"(?m)^Edited: ", turn)] or turns
    parts = dict(_PART_OF_TURN.findall(working_turns[-1]))
    sentences = []
    for label in ("Edited", "Committed"):
        if label in parts:
            sentences.append(f"{label} {shortening.shorten(parts[label], LONGEST_TITLE)}.")
    return " ".join([*sentences, parts.get("Outcome", "")])


def is_passing_slip(item: Item) -> bool:
    """Say whether a captured error was an agent's own slip that has not recurred. It is told only if it does."""
    return item.is_captured and item.metadata.get("own_slip") is True and item.metadata.get("worked") == 1
