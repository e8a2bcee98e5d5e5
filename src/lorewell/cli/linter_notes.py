"""What `lorewell review` says of the project's own linters: which ran, which did not, and how to turn them on."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from lorewell.cli.terminal import note
from lorewell.core.errors import counted, some_of
from lorewell.core.settings import config_path

if TYPE_CHECKING:
    from lorewell.registry import Context
    from lorewell.standards.file_reviews import FileReview

_MOST_FILES_FOR_HINT = 50


def hint(context: "Context", reviews: Sequence["FileReview"]) -> str:
    """Return advice on turning linters on, if the project has some and the owner has not decided. Otherwise ""."""
    if context.settings.linters:
        return ""
    from lorewell.standards.linters import runs

    names = runs.set_up_for(context, [each.file.path for each in reviews[:_MOST_FILES_FOR_HINT]], "auto")
    if not names:
        return ""
    return (
        f"This project's linters ({', '.join(names)}) did not run. If you trust its code, "
        f'put linters = "auto" in {config_path()}; "none" hides this hint.'
    )


def note_linters(reviews: Sequence["FileReview"]) -> None:
    """Say how many files each linter checked, and which it ignored."""
    checked: Counter[str] = Counter()
    ignored: dict[str, list[str]] = {}
    for each in reviews:
        for run in each.review.linters:
            if run.status == "checked":
                checked[run.name] += 1
            elif run.status == "ignored":
                ignored.setdefault(run.name, []).append(run.path)
    for name in dict.fromkeys([*checked, *ignored]):
        left_out = f", and ignored {some_of(ignored[name])}" if name in ignored else ""
        note(f"{name} checked {counted(checked[name], 'file')}{left_out}.")


def has_lapse(reviews: Sequence["FileReview"]) -> bool:
    """Say whether a linter that is set up for a file failed on it, or did not run."""
    return any(run.status in ("failed", "not_run") for each in reviews for run in each.review.linters)
