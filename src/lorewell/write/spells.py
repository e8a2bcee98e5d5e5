"""Spells of typing: a series of saves by one editor, which makes one version and one run.

Each save still raises the item's version number and has its row in the change log, so `if_version` guards against it
and other processes hear of it. Only the states between the saves are not kept.
"""

from collections import Counter
from dataclasses import replace

from lorewell.core.types import Item
from lorewell.registry import Context
from lorewell.store.changes import Change, Spell
from lorewell.text import times

LONGEST_PAUSE_SECONDS = 5 * 60
LONGEST_SPELL_SECONDS = 30 * 60
LARGEST_CUT = 200
"""The most characters that a spell may remove. The save that would pass it starts a new one, which makes a version."""


def join_spell(context: Context, name: str, old: Item | None, new: Item | None) -> tuple[Context, Spell | None]:
    """Return the spell to which a save belongs, and a context in that spell's run.

    `old` and `new` are the item before and after the save, or None if it is new. A flow or an agent has no spells, as
    its writes are undone with its own run.
    """
    if context.nesting or context.background or context.caller.agent:
        return context, None
    last = context.store.changes.last_edit(old.key) if old else None
    if old and new and last and last.reversal.spell:
        spell = last.reversal.spell
        is_same_editor = spell.name == name and last.actor == context.caller.actor
        if is_same_editor and _is_recent(spell, last) and not _must_be_kept(context, old, last):
            removed = spell.removed + _count_removed(old.content, new.content) + _count_removed(old.notes, new.notes)
            if removed <= LARGEST_CUT:
                caller = replace(context.caller, run=last.run)
                return replace(context, caller=caller), replace(spell, is_continued=True, removed=removed)
    return context, Spell(name=name, started=times.now())


def _is_recent(spell: Spell, last: Change) -> bool:
    """Say whether a spell has neither paused nor lasted for too long."""
    return last.at > times.now(-LONGEST_PAUSE_SECONDS) and spell.started > times.now(-LONGEST_SPELL_SECONDS)


def _must_be_kept(context: Context, old: Item, last: Change) -> bool:
    """Say whether the state that a spell's last save left has to become a version."""
    if last.undone or last.version != old.version:
        return True
    return any(citation.since >= last.at for citation in context.store.citations.of_target(old))


def _count_removed(before: str, after: str) -> int:
    """Count the characters that an edit deletes or writes over. Lines that stay or only move do not count."""
    old_lines = Counter(before.splitlines(keepends=True))
    new_lines = Counter(after.splitlines(keepends=True))
    gone = list((old_lines - new_lines).elements())
    come = list((new_lines - old_lines).elements())
    if len(gone) == len(come):
        return sum(map(_count_between_common_ends, gone, come))
    return _count_between_common_ends("".join(gone), "".join(come))


def _count_between_common_ends(before: str, after: str) -> int:
    """Count the characters of a text but those with which another starts and ends too."""
    start = _count_common_start(before, after)
    end = _count_common_start(before[start:][::-1], after[start:][::-1])
    return len(before) - start - end


def _count_common_start(one: str, other: str) -> int:
    """Count the characters with which two texts both start."""
    for position, (mine, theirs) in enumerate(zip(one, other, strict=False)):
        if mine != theirs:
            return position
    return min(len(one), len(other))
