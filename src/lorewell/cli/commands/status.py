"""`lorewell status`: an overview of the store."""

from lorewell.cli import options, terminal, wording
from lorewell.cli.session import open_session
from lorewell.core.errors import counted
from lorewell.core.settings import MB, Settings
from lorewell.core.types import Data


def status(store: options.Store = None, as_json: options.Json = False) -> None:
    """Show what the store holds, and the models in use."""
    from lorewell.providers.llm import LanguageModel

    with open_session(store, reads=True) as session:
        stats = session.call("kb_stats")
        settings = session.settings
        model = LanguageModel.configured(settings)
        size = 0 if session.store_is_absent else session.context.db.size()
    model_name = str(model) if model else None
    if as_json:
        terminal.print_json({"store": settings.store_name, "bytes": size, **stats, "model": model_name})
    else:
        _print_status(stats, settings, size, model_name)


def _print_status(stats: Data, settings: Settings, size: int, model_name: str | None) -> None:
    """Print the result of `kb_stats` as a table, with the store's size in bytes and the model in use."""
    size_text = f"{size / MB:,.1f} MB" if size else "not made yet"
    items = f"{stats['items']:,}"
    kinds = wording.nonzero_counts(stats["by_kind"])
    if kinds:
        items += f" ({kinds})"
    spent_today = ""
    if stats["spent_today"]["calls"]:
        spent = wording.spending(stats["spent_today"])
        spent_today = f"{spent}; background work stops at ${settings.daily_spend_cap:g}"
    rows = {
        "Store": f"{settings.store_name} ({size_text})",
        "Items": items,
        "Projects": ", ".join(f"{name} ({count:,})" for name, count in stats["by_project"].items()),
        "Missing": counted(stats["missing"], "file") if stats["missing"] else "",
        "Passages": f"{stats['passages']:,}, of which {stats['embedded']:,} embedded",
        "Embedder": stats["embedder"] or "none: search is by keyword",
        "Model": model_name or "none: answers are cited excerpts",
        "Today": spent_today,
        "Jobs": wording.nonzero_counts(stats["jobs"]) or "none",
    }
    terminal.print_table(rows.items())
