"""Settings: from flags or keyword arguments, then LOREWELL_* variables, then one TOML file."""

import math
import os
import re
from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from lorewell.core.errors import LimitError, LorewellError, SettingsError, one_line, quote, suggest

MB = 1_000_000

T = TypeVar("T")


def _setting(default: T, help: str, *, secret: bool = False) -> T:
    return field(default=default, repr=not secret, metadata={"help": help})


@dataclass(frozen=True, kw_only=True)
class Settings:
    store: str = _setting(
        "", "A file or a `postgresql://` URL. Empty means `lorewell.db` in the user's data folder.", secret=True
    )
    store_connections: int = _setting(8, "The most connections through which one process reads PostgreSQL at once.")

    token: str = _setting(
        "", "The owner's token for `serve`. Empty means one is made, and kept in this file.", secret=True
    )
    server_url: str = _setting("", "The address at which a proxy offers `serve`, such as `https://kb.example.org`.")
    rate_limit: int = _setting(3_000, "The most requests in a minute from one account to one server.")
    log_format: str = _setting("", "`text` or `json`. Empty means `json` for a team's server or worker.")
    team: str = _setting("backend", "The team whose folder `docs_write` uses, unless the caller has its own.")
    roots: str = _setting(
        "",
        "Folders that MCP and HTTP clients may index besides the server's working directory, separated as in `PATH`.",
    )

    embedder: str = _setting(
        "Xenova/all-MiniLM-L6-v2",
        "An ONNX model's hub name or folder, the model's name at `embedder_url`, or `none` for keywords only.",
    )
    embedder_url: str = _setting("", "The base URL of an OpenAI-compatible embeddings server.")
    embedder_key: str = _setting("", "The key for `embedder_url`.", secret=True)
    embedder_query_prefix: str = _setting("", "Text that the embedder expects before a query.")
    embedder_passage_prefix: str = _setting("", "Text that the embedder expects before a passage.")
    embedder_timeout: float = _setting(30.0, "Seconds to wait for `embedder_url`.")

    model: str = _setting(
        "", "The language model: `openai:NAME`, `anthropic:NAME`, a name at `model_url`, or `none` to use no model."
    )
    model_url: str = _setting("", "The base URL of a server for `model`; OpenAI-compatible unless `anthropic:NAME`.")
    model_key: str = _setting("", "The key for `model_url`.", secret=True)
    openai_key: str = _setting("", "A key for OpenAI. `OPENAI_API_KEY` is the fallback.", secret=True)
    anthropic_key: str = _setting("", "A key for Anthropic. `ANTHROPIC_API_KEY` is the fallback.", secret=True)
    model_timeout: float = _setting(120.0, "Seconds to wait for the language model, retries included.")
    model_window: int = _setting(
        100_000,
        "Tokens past which a conversation is compacted; fewer if the model's are known. A reply may take a quarter.",
    )
    easy_model: str = _setting("", "For chat in Easy mode. Empty means the general model, or else the agent's own.")
    hard_model: str = _setting("", "The same for chat in Hard mode.")
    wise_model: str = _setting("", "The same for workflows, which the agent wise runs.")
    mini_model: str = _setting("", "The same for delegated tasks, which the agent mini does.")
    agent_requests: int = _setting(25, "The most model requests in one turn or delegation.")
    agent_tokens: int = _setting(1_000_000, "The most tokens in one turn or delegation, summed over its requests.")
    agent_spend: float = _setting(1.0, "US dollars past which one turn or delegation is stopped.")
    agent_workers: int = _setting(4, "How many delegations one process runs at once.")
    web_search: str = _setting(
        "", "`tavily`, `brave` or `searxng`. Empty means by `TAVILY_API_KEY` or `BRAVE_API_KEY`."
    )
    web_search_key: str = _setting("", "The key for `web_search`.", secret=True)
    web_search_url: str = _setting("", "The base URL of a SearXNG server, or of a stand-in for the others.")
    review_timeout: float = _setting(30.0, "Seconds that a review waits for the model before the heuristics answer.")
    daily_spend_cap: float = _setting(
        1.0, "US dollars of model calls in a UTC day, past which background model work waits. 0 stops it."
    )

    ocr: str = _setting("rapidocr", "What reads images and scanned pages, if the extra `ocr` is installed; or `none`.")
    speech_model: str = _setting("gpt-transcribe", "The model that transcribes recordings, or `none`.")
    speech_url: str = _setting("", "The base URL of an OpenAI-compatible transcription server. Empty means OpenAI.")
    speech_key: str = _setting("", "The key for `speech_url`.", secret=True)
    speech_timeout: float = _setting(600.0, "Seconds to wait for a transcript.")

    fetch_timeout: float = _setting(60.0, "Seconds for one download, redirects and retries included.")
    fetch_allow: str = _setting(
        "",
        "Private hosts or networks that agents, flows and remote callers may fetch, such as "
        "`wiki.internal, 10.1.0.0/16`; `*` for all.",
    )
    youtube_url: str = _setting("https://www.youtube.com", "Where videos' captions are fetched from.")
    arxiv_url: str = _setting("https://arxiv.org", "Where arXiv's papers are fetched from.")

    lock_timeout: float = _setting(60.0, "Seconds that a write waits for other writers.")
    job_lease: float = _setting(30.0, "Seconds after which a silent worker's job goes to another.")
    job_attempts: int = _setting(5, "Tries before a job is marked failed.")

    max_file_mb: float = _setting(100.0, "The largest file or download, in megabytes.")
    max_unpacked_mb: float = _setting(200.0, "The most that a compressed file may hold, in megabytes.")
    max_text_mb: float = _setting(20.0, "The most text in one item, in megabytes.")
    max_query_chars: int = _setting(10_000, "The longest query, in characters.")
    max_results: int = _setting(1_000, "The most results on a page.")
    max_yaml_kb: int = _setting(256, "The largest YAML document, in kilobytes, with aliases expanded.")
    max_yaml_depth: int = _setting(32, "The deepest nesting in a YAML document.")
    max_ticks: int = _setting(1_000, "The most states that one run enters, nested flows included.")
    max_run_depth: int = _setting(8, "The most flows inside one another.")

    @classmethod
    def load(cls, **given: object) -> "Settings":
        """Gather settings from all three places. A value of None counts as not given."""
        known = {setting.name: setting for setting in fields(cls)}
        path = config_path()
        found = [(name, value, str(path)) for name, value in _read(path).items()]
        found += [(name, os.environ[_variable(name)], _variable(name)) for name in known if os.getenv(_variable(name))]
        found += [(name, value, "the arguments") for name, value in given.items() if value is not None]

        values: dict[str, Any] = {}
        for name, value, place in found:
            if name not in known:
                raise SettingsError(f"Unknown setting {quote(name)} in {place}. {suggest(name, known)}")
            values[name] = _convert(known[name], value, place)
        if not values.get("store"):
            from platformdirs import user_data_path

            values["store"] = str(user_data_path("lorewell", appauthor=False) / "lorewell.db")
        return cls(**values)

    @property
    def store_path(self) -> Path:
        return home_path(self.store).absolute()

    @property
    def store_is_file(self) -> bool:
        return "://" not in self.store and self.store != ":memory:"

    @property
    def store_name(self) -> str:
        """Fit to be shown: a URL has no user, password or options."""
        if self.store_is_file:
            return str(self.store_path)
        scheme, _, rest = self.store.partition("://")
        place = re.split(r"[?&]\w+=", rest)[0]
        return f"{scheme}://{place.rpartition('@')[2]}"

    def logs_json(self, *, shared: bool = False) -> bool:
        return self.log_format == "json" or (not self.log_format and (shared or not self.store_is_file))

    def readable_roots(self) -> tuple[str, ...]:
        """What a server's clients may index. Starting at the top of the disk, or in the home folder, grants nothing."""
        here = Path.cwd().resolve()
        named = [home_path(root).resolve() for root in self.roots.split(os.pathsep) if root.strip()]
        too_wide = Path.home().resolve().is_relative_to(here) or here == here.parent
        return tuple(map(str, named if too_wide else [here, *named]))

    def own_files(self) -> set[Path]:
        """Lorewell's own files, which it never indexes."""
        store = self.store_path.resolve()
        return {config_path().resolve(), *(store.with_name(store.name + end) for end in ("", "-wal", "-shm"))}

    def enforce(self, name: str, amount: float, what: str) -> None:
        """Refuse `amount` if it is past the limit called `name`. `what` starts the message."""
        if amount > (limit := getattr(self, name)):
            unit = {"mb": " MB", "kb": " KB", "chars": " characters", "depth": " levels"}.get(name.split("_")[-1], "")
            raise LimitError(
                f"{what} is over the limit of {limit:,.10g}{unit}. "
                f"Make it smaller, or raise the setting {name} ({_variable(name)})."
            )

    def enforce_page(self, results: int) -> None:
        self.enforce("max_results", results, "The number of results")


def home_path(text: str) -> Path:
    """A path with its `~` expanded. Unlike Path's method, this leaves an unknown user's as it is."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def config_path() -> Path:
    if chosen := os.environ.get("LOREWELL_CONFIG"):
        return home_path(chosen)
    from platformdirs import user_config_path

    return user_config_path("lorewell", appauthor=False) / "config.toml"


def save_settings(changes: Mapping[str, object]) -> None:
    """Change settings in the file, keeping its comments. An empty value removes one. Only its owner can read it."""
    import tempfile

    import tomlkit

    path, known = config_path().resolve(), {setting.name: setting for setting in fields(Settings)}
    _read(path)  # a file that cannot be read is not written over
    try:
        document = tomlkit.parse(_text(path)) if path.exists() else tomlkit.document()
        for name, value in changes.items():
            if value == "":
                document.pop(name, None)
            else:
                document[name] = _convert(known[name], value, "the form")
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("wb", dir=path.parent, delete=False) as draft:  # which is made private
            draft.write(tomlkit.dumps(document).encode())
        Path(draft.name).replace(path)
    except OSError as error:
        raise SettingsError(f"Cannot save the settings in {path}: {one_line(error)}. Check its permissions.") from error


def sendable(key: str, what: str, refusal: type[LorewellError]) -> str:
    """A key goes in an HTTP header, which cannot hold every character. `what` starts the message."""
    if not (key.isascii() and key.isprintable()):
        raise refusal(f"{what} has a character that no key has, such as a curly quote. Copy it again, in full.")
    return key


def _text(path: Path) -> str:
    """Windows editors and PowerShell save with a byte order mark, and sometimes as UTF-16."""
    raw = path.read_bytes()
    return raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")


def _variable(name: str) -> str:
    return f"LOREWELL_{name.upper()}"


def _read(path: Path) -> dict[str, object]:
    try:
        text = _text(path)
        import tomllib

        return tomllib.loads(text)
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise SettingsError(f"Cannot read the settings in {path}: {one_line(error)}. Correct the file.") from error


def _convert(setting: Field[Any], value: object, place: str) -> object:
    where = f"The setting {setting.name} in {place}"
    if setting.type is str:
        if not isinstance(value, str | os.PathLike):
            raise SettingsError(f"{where} must be text. Put it in quotes.")
        text = str(os.fspath(value))
        if setting.name.endswith("_url") and text and not re.match(r"https?://[^\s/]", text):
            raise SettingsError(f"{where} is not a URL. Start it with http:// or https://, and a host.")
        if setting.name == "log_format" and text not in ("", "text", "json"):
            raise SettingsError(f"{where} is {quote(text)}. Choose text or json.")
        return sendable(text.strip(), where, SettingsError) if setting.name.endswith("_key") else text
    whole = setting.type is int
    try:
        number = int(str(value)) if whole else float(str(value))
    except ValueError:
        number = math.nan
    if not 0 <= number <= 1e9 or not (number or setting.name.endswith("_cap")):
        raise SettingsError(f"{where} is {quote(value)}. Give a positive {'whole ' * whole}number, up to a billion.")
    return number
