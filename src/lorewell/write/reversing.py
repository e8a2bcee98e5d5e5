"""Working out an item's state without one of its logged changes, while keeping what others have written since."""

from collections.abc import Sequence
from dataclasses import replace

from lorewell.core.errors import InputError
from lorewell.core.types import Item, Tag
from lorewell.store import Store
from lorewell.store.changes import Change
from lorewell.text.merging import reverted

_SUMMARY_FIELDS = {"summary", "summary_method"}


class Reverser:
    """Takes logged changes back out of one item, newest first. It saves nothing."""

    def __init__(self, store: Store, stored: Item) -> None:
        self._store = store
        self._stored = stored
        self.item = stored
        """The item without the changes that have been reversed so far."""
        self.left_alone: list[str] = []
        """A sentence for each part of those changes that could not be reversed."""

    def reverse(self, change: Change, later: Sequence[Change]) -> None:
        """Reverse one change. `later` is the changes that others made after it, which take precedence."""
        self._reverse_fields(change, later)
        self._reverse_texts(change)
        self._reverse_tags(change, later)

    def _reverse_fields(self, change: Change, later: Sequence[Change]) -> None:
        """Give the short fields, such as the title, their earlier values, unless someone has set them since."""
        earlier = dict(change.reversal.before)
        set_since: set[str] = set()
        for other in later:
            set_since.update(other.reversal.before)
        contested = set_since & earlier.keys()

        for name in sorted(contested - _SUMMARY_FIELDS):
            self.left_alone.append(f"Its {name} was changed again, and stays.")
        if contested & _SUMMARY_FIELDS:  # a summary and its method go back together, or not at all
            contested |= _SUMMARY_FIELDS
        for name in contested:
            earlier.pop(name, None)
        self.item = replace(self.item, **earlier)

    def _reverse_texts(self, change: Change) -> None:
        """Take the lines that a change wrote out of the content and the notes, and put back those that it replaced."""
        if change.reversal.archived is None:
            return
        versions = self._store.versions.around(self._stored, change.reversal.archived)
        if versions is None:
            raise InputError("Its earlier version is no longer there.")
        before, after = versions

        if before.content != after.content:
            if self._stored.mirror:
                self.left_alone.append("Its content follows its file or page.")
            else:
                content = self._reverted_text("content", before.content, after.content, self.item.content)
                self.item = replace(self.item, content=content)
        if before.notes != after.notes:
            notes = self._reverted_text("notes", before.notes, after.notes, self.item.notes)
            self.item = replace(self.item, notes=notes)

    def _reverted_text(self, field: str, before: str, after: str, present: str) -> str:
        """Return `present` without the edit from `before` to `after`, or as it is if later edits overlap that one."""
        text = reverted(before, after, present)
        if text is None:
            self.left_alone.append(f"The lines that were written in its {field} have been edited since, and stay.")
            return present
        return text

    def _reverse_tags(self, change: Change, later: Sequence[Change]) -> None:
        """Remove the tags that a change added, and put back those it removed, unless others have set them since."""
        set_since: list[Tag] = []
        for other in later:
            set_since += other.reversal.added
        unwanted = {_identity(tag) for tag in change.reversal.added}
        unwanted -= {_identity(tag) for tag in set_since}
        keys_set_since = {tag.key for tag in set_since if not tag.derived}

        tags = [tag for tag in self.item.tags if _identity(tag) not in unwanted]
        for tag in change.reversal.removed:
            if any(other.key == tag.key and other.value == tag.value for other in tags):
                continue
            if not tag.edge_id and tag.key in keys_set_since:
                self.left_alone.append(f"Its tag {tag.key} was set again, and stays.")
            elif tag.edge_id and not tag.derived and not self._store.items.headers([tag.value]):
                self.left_alone.append(f"Its edge to {tag.value} cannot come back, as that item is gone.")
            else:
                tags.append(tag)
        self.item = replace(self.item, tags=tuple(tags))


def _identity(tag: Tag) -> tuple[str, str]:
    """Return what identifies a tag across changes. An edge is known by its id, as its target may be renamed."""
    return tag.key, tag.edge_id or tag.value
