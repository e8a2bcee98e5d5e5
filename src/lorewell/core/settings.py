"""Settings: from flags or keyword arguments, then LOREWELL_* variables, then one TOML file.

To add a setting, add a field to `Settings` with its default and its help. That gives it its variable, its key in the
file and its keyword argument. Then run `scripts/reference.py`, which lists it in docs/settings.md, and
`scripts/interface.py`, which records it as public.

Its type is `str`, `int` or `float`, and a number must be positive. The end of its name says more: `_url` must be an
http(s) URL, `_key` must be fit for an HTTP header, and `_cap` may be 0. A limit that ends in `_mb`, `_kb`, `_chars`
or `_depth` is shown with that unit by `Settings.enforce`. Mark whatever must never be shown as `secret`.
"""

import codecs
import math
import os
import re
from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from lorewell.core import pasting
from lorewell.core.errors import LimitError, LorewellError, SettingsError, one_line, quote, suggest
from lorewell.core.spellings import Spellings, real_path

MB = 1_000_000
DEFAULT_EMBEDDER = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL_EMBEDDER = "ibm-granite/granite-embedding-97m-multilingual-r2"
"""The model that `embedder = "multilingual"` stands for."""

_LARGEST_NUMBER = 1e9
_UNITS = {"mb": " MB", "kb": " KB", "chars": " characters", "depth": " levels"}
"""By the last word of a limit's name, the unit that it is shown with."""
_FREE_TEXTS = ("embedder_query_prefix", "embedder_passage_prefix", "linter_commands")
"""The settings in which every character counts, even a space at the end."""
_PATHS = ("store", "roots", "linter_folders", "embedder")

T = TypeVar("T")


class _GivenSetting(NamedTuple):
    """A value for a setting, not yet checked."""

    name: str
    value: object
    place: str
    """Where it was given, for messages."""


def _setting(default: T, help: str, *, secret: bool = False) -> T:
    """Declare a field of `Settings`. A secret one is left out of its repr."""
    return field(default=default, repr=not secret, metadata={"help": help})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """All that can be configured. `load` gathers and checks the values."""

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
    machine: str = _setting("", "The name by which a shared store knows this machine's checkouts. Empty means its own.")
    refresh: str = _setting(
        "auto", "`auto` takes in changes to added files before a call; `none` leaves that to `add`."
    )
    history: int = _setting(2_000, "How many of a repository's newest commits `add` takes in. 0 or `none` means none.")

    recall_tokens: int = _setting(500, "The most tokens that a hook gives a coding agent at one time.")

    embedder: str = _setting(
        DEFAULT_EMBEDDER,
        "A model's hub name or folder, `multilingual` for text in many languages, the model's name at `embedder_url`, "
        "`NAME:MODEL` for the embedder plugin `NAME`, or `none` for keywords only.",
    )
    embedder_url: str = _setting("", "The base URL of an OpenAI-compatible embeddings server.")
    embedder_key: str = _setting("", "The key for `embedder_url`.", secret=True)
    embedder_query_prefix: str = _setting("", "Text to put before a query. Empty means the model's own prompt.")
    embedder_passage_prefix: str = _setting("", "Text to put before a passage. Empty means the model's own prompt.")
    embedder_timeout: float = _setting(30.0, "Seconds to wait for `embedder_url`.")

    model: str = _setting(
        "", "The language model: `openai:NAME`, `anthropic:NAME`, its name on your own server, or `none` for no model."
    )
    model_url: str = _setting("", "Your own model server's base URL. OpenAI-compatible, unless `anthropic:NAME`.")
    model_key: str = _setting("", "The key for that server.", secret=True)
    openai_key: str = _setting("", "A key for OpenAI. `OPENAI_API_KEY` is the fallback.", secret=True)
    anthropic_key: str = _setting("", "A key for Anthropic. `ANTHROPIC_API_KEY` is the fallback.", secret=True)
    model_timeout: float = _setting(120.0, "Seconds to wait for the language model, retries included.")
    model_window: int = _setting(
        100_000,
        "Tokens past which a conversation is compacted; fewer if the model's are known. A reply may take a quarter.",
    )
    easy_model: str = _setting("", "For chat in Easy mode. Empty means the general model, or else the agent's own.")
    hard_model: str = _setting("", "The same for chat in Hard mode.")
    wise_model: str = _setting("", "The same for workflows, such as Integrate.")
    mini_model: str = _setting("", "The same for the tasks that agents hand to workers.")
    agent_requests: int = _setting(25, "The most model requests in one turn or delegation.")
    agent_tokens: int = _setting(1_000_000, "The most tokens in one turn or delegation, summed over its requests.")
    agent_spend: float = _setting(1.0, "US dollars past which one turn, delegation or comparison is stopped.")
    agent_workers: int = _setting(4, "How many delegations one process runs at once.")
    web_search: str = _setting(
        "", "`tavily`, `brave` or `searxng`. Empty means by `TAVILY_API_KEY` or `BRAVE_API_KEY`."
    )
    web_search_key: str = _setting("", "The key for the search service.", secret=True)
    web_search_url: str = _setting("", "The base URL of a SearXNG server, or of a stand-in for the others.")
    review_timeout: float = _setting(30.0, "Seconds that a review waits for the model before the heuristics answer.")
    daily_spend_cap: float = _setting(
        1.0, "US dollars of model calls in a UTC day, past which background model work waits. 0 stops it."
    )

    linters: str = _setting(
        "",
        "`auto` lets a review run the project's own [linters](linters.md), and so its code; or name some of them. "
        "Empty or `none` means none.",
    )
    linter_folders: str = _setting(
        "", "The folders in which `linters` may run, separated as in `PATH`. Empty means any."
    )
    linter_commands: str = _setting("", "More linters, which print SARIF: one `PATTERNS: COMMAND` to a line.")
    linter_timeout: float = _setting(120.0, "Seconds that each linter may take in one review.")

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
    arxiv_api_url: str = _setting("https://export.arxiv.org", "Where the records of arXiv's papers are looked up.")
    crossref_url: str = _setting("https://api.crossref.org", "Where DOIs are looked up.")
    doi_url: str = _setting("https://doi.org", "Where a DOI that Crossref lacks is looked up, such as a data set's.")
    contact_email: str = _setting("", "An address to send to Crossref, which then allows more requests.")

    lock_timeout: float = _setting(60.0, "Seconds that a write waits for other writers.")
    job_lease: float = _setting(30.0, "Seconds after which a silent worker's job goes to another.")
    job_attempts: int = _setting(5, "Tries before a job is marked failed.")

    legacy_encoding: str = _setting(
        "", "The encoding of text files that are not Unicode, such as `cp1252`. Empty guesses."
    )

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
        """Gather settings from all three places, and check them. A value of None counts as not given."""
        declared = _declared_settings()
        values: dict[str, Any] = {}
        for name, value, place in _gather(given):
            if name not in declared:
                raise SettingsError(f"Unknown setting {quote(name)} in {place}. {suggest(name, declared)}")
            values[name] = _convert(declared[name], value, place)
        if not values.get("store"):
            values["store"] = str(_default_store_path())
        return cls(**values)

    @property
    def store_path(self) -> Path:
        """The absolute path of the store, if it is a file."""
        return home_path(self.store).absolute()

    @property
    def store_is_file(self) -> bool:
        """Whether the store is a SQLite file, and not a URL."""
        return "://" not in self.store and self.store != ":memory:"

    @property
    def store_name(self) -> str:
        """The store's path or URL, fit to be shown: a URL has no user, password or options."""
        if self.store_is_file:
            return str(self.store_path)
        scheme, _, rest = self.store.partition("://")
        without_options = re.split(r"[?&]\w+=", rest)[0]
        if "@" in rest and re.fullmatch(r"[^@/:]*:(?!\d+/)[^@]*", without_options):  # that was in the password
            without_options = re.split(r"[?&]", rest.rpartition("@")[2])[0]
        host_and_database = without_options.rpartition("@")[2]
        return f"{scheme}://{host_and_database}"

    @property
    def names_model(self) -> bool:
        """Whether these settings themselves name a language model or a key, which background work needs."""
        return self.model != "none" and bool(self.model or self.openai_key or self.anthropic_key)

    @property
    def runs_linters(self) -> bool:
        """Whether a review may run any of a project's linters."""
        return self.linters not in ("", "none")

    def logs_json(self, *, shared: bool = False) -> bool:
        """Say whether to log as JSON. Unless log_format decides, that is for a `shared` server, or with PostgreSQL."""
        if self.log_format:
            return self.log_format == "json"
        return shared or not self.store_is_file

    def readable_roots(self) -> tuple[str, ...]:
        """Return the folders that a server's clients may index: its working directory, and those named in `roots`.

        The working directory is left out if it is the home folder, one above that, or the top of a disk.
        """
        roots = []
        here = real_path(Path.cwd())
        too_wide = real_path(Path.home()).is_relative_to(here) or here == here.parent
        if not too_wide:
            roots.append(str(here))
        for root in self.roots.split(os.pathsep):
            if root.strip():
                roots.append(str(real_path(home_path(root))))
        return tuple(roots)

    def own_files(self) -> set[Path]:
        """Return Lorewell's own files, which it never indexes: the settings, the store and SQLite's two beside it."""
        store = self.store_path.resolve()
        files = {config_path().resolve()}
        for suffix in ("", "-wal", "-shm"):
            files.add(store.with_name(store.name + suffix))
        spellings = Spellings()
        return files | {spellings.on_disk(file) for file in files}

    def enforce(self, name: str, amount: float, what: str) -> None:
        """Refuse `amount` if it is past the limit called `name`. `what` starts the message."""
        limit = getattr(self, name)
        if amount > limit:
            last_word = name.rpartition("_")[2]
            unit = _UNITS.get(last_word, "")
            raise LimitError(
                f"{what} is over the limit of {limit:,.10g}{unit}. "
                f"Make it smaller, or raise the setting {name} ({_variable_name(name)})."
            )

    def enforce_page(self, results: int) -> None:
        """Refuse a request for more results than a page may have."""
        self.enforce("max_results", results, "The number of results")


def home_path(text: str) -> Path:
    """Return a path with its `~` expanded. Unlike Path's method, this leaves an unknown user's as it is."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def config_path() -> Path:
    """Return the path of the settings file: LOREWELL_CONFIG, or else config.toml in the user's folder for it."""
    chosen = pasting.trimmed(os.environ.get("LOREWELL_CONFIG", ""))
    if chosen:
        return home_path(chosen)
    from platformdirs import user_config_path

    return user_config_path("lorewell", appauthor=False) / "config.toml"


def save_settings(changes: Mapping[str, object]) -> None:
    """Change settings in the file, keeping its comments. An empty value removes one. Only its owner can read it."""
    import tomlkit

    from lorewell.core import user_toml

    path = config_path().resolve()
    declared = _declared_settings()
    _read_config(path)  # a file that cannot be read is not written over
    try:
        document = tomlkit.parse(user_toml.read_mended(path)) if path.exists() else tomlkit.document()
        for name, value in changes.items():
            if value == "":
                document.pop(name, None)
            else:
                document[name] = _convert(declared[name], value, "the form")
        _write_privately(path, tomlkit.dumps(document))
    except OSError as error:
        raise SettingsError(f"Cannot save the settings in {path}: {one_line(error)}. Check its permissions.") from error


def sendable(key: str, what: str, refusal: type[LorewellError]) -> str:
    """Return an API key without blanks around it, or raise `refusal` if an HTTP header cannot hold it.

    `what` starts the message.
    """
    key = pasting.trimmed(key)
    unfit = "".join(character for character in key if not (character.isascii() and character.isprintable()))
    if unfit:
        odd = pasting.odd_character(key, among=unfit)
        raise refusal(f"{what} has a character that no key has: {odd}. Copy it again, in full.")
    return key


def _declared_settings() -> dict[str, Field[Any]]:
    return {setting.name: setting for setting in fields(Settings)}


def _variable_name(name: str) -> str:
    return f"LOREWELL_{name.upper()}"


def _default_store_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("lorewell", appauthor=False) / "lorewell.db"


def _gather(arguments: Mapping[str, object]) -> list[_GivenSetting]:
    """List the values in the file, then in the environment, then in the arguments. A later one overrides an earlier."""
    found = []
    path = config_path()
    for name, value in _read_config(path).items():
        found.append(_GivenSetting(name=name, value=value, place=str(path)))
    for setting in fields(Settings):
        variable = _variable_name(setting.name)
        if _as_meant(setting.name, os.getenv(variable, "")):
            found.append(_GivenSetting(name=setting.name, value=os.environ[variable], place=variable))
    for name, value in arguments.items():
        if value is not None:
            found.append(_GivenSetting(name=name, value=value, place="the arguments"))
    return found


def _read_config(path: Path) -> dict[str, object]:
    """Return the values in a settings file. An absent file has none."""
    try:
        path.stat()
        from lorewell.core import user_toml  # only once there is a file to parse

        return user_toml.read_values(path)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise SettingsError(f"Cannot read the settings in {path}: {one_line(error)}. Correct the file.") from error


def _write_privately(path: Path, text: str) -> None:
    """Replace a file in one step with one that only its owner can read, as any temporary file is made."""
    import tempfile

    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("wb", dir=path.parent, delete=False) as draft:
        draft.write(text.encode())
    Path(draft.name).replace(path)


def _convert(setting: Field[Any], value: object, place: str) -> object:
    """Check a value for a setting, and return it in the setting's type. `place` is where it was given."""
    subject = f"The setting {setting.name} in {place}"
    if setting.type is str:
        return _convert_text(setting.name, value, subject)
    return _convert_number(setting, value, subject)


def _convert_text(name: str, value: object, subject: str) -> str:
    """Return a text or a path as a setting's text, if it suits the setting's name. `subject` starts any message."""
    if name == "linters" and not isinstance(value, str):
        raise SettingsError(f'{subject} must be text. Give "auto", "none" or names such as "ruff, eslint".')
    if not isinstance(value, str | os.PathLike):
        raise SettingsError(f"{subject} must be text. Put it in quotes.")
    text = _as_meant(name, str(os.fspath(value)))
    if name.endswith("_key"):
        return sendable(text, subject, SettingsError)
    _refuse_pasted_characters(name, text, subject)
    if name.endswith("_url") and text and not re.match(r"https?://[^\s/]", text):
        raise SettingsError(f"{subject} is not a URL. Start it with http:// or https://, and a host.")
    if name == "log_format" and text not in ("", "text", "json"):
        raise SettingsError(f"{subject} is {quote(text)}. Choose text or json.")
    if name == "refresh" and text not in ("auto", "none"):
        raise SettingsError(f"{subject} is {quote(text)}. Choose auto or none.")
    if name == "legacy_encoding" and text:
        _check_encoding(text, subject)
    if name.startswith("linter"):
        _check_linter_setting(name, text, subject)
    return text


def _as_meant(name: str, text: str) -> str:
    """Drop the blanks that were copied with a setting's value, unless they may be part of it."""
    trimmed = pasting.trimmed(text)
    if trimmed == text or name in _FREE_TEXTS:
        return text
    names_a_file = name in _PATHS and os.path.lexists(home_path(text))
    return text if names_a_file else trimmed


def _refuse_pasted_characters(name: str, text: str, subject: str) -> None:
    """Refuse a value that has curly quotes around it, or a blank in it that cannot be seen for what it is."""
    if text.isascii() or name in _FREE_TEXTS:
        return
    if text[0] in pasting.CURLY_QUOTES and text[-1] in pasting.CURLY_QUOTES:
        raise SettingsError(f"{subject} has curly quotes around it. Type straight ones, or leave them out.")
    odd = pasting.odd_character(text, among=pasting.ODD_SPACES + pasting.INVISIBLE)
    is_a_name = name.endswith(("model", "_url")) or name in ("log_format", "refresh", "web_search", "ocr")
    if odd and is_a_name:
        raise SettingsError(f"{subject} has {odd} in it, as text from a page or a chat may. Type it again.")


def _check_encoding(name: str, subject: str) -> None:
    try:
        codecs.lookup(name)
    except (LookupError, ValueError):
        raise SettingsError(f"{subject} is {quote(name)}, which is no encoding. Give one such as cp1252.") from None


def _check_linter_setting(name: str, text: str, subject: str) -> None:
    """Refuse a malformed setting about linters when it is loaded, and not in the middle of a review."""
    from lorewell.core import linter_settings

    if name == "linters":
        linter_settings.chosen_linters(text, subject)
    elif name == "linter_folders":
        linter_settings.linter_folders(text, subject)
    else:
        linter_settings.linter_commands(text, subject)


def _convert_number(setting: Field[Any], value: object, subject: str) -> float:
    """Return a value as a setting's number, which must be positive; a cap may be 0. `subject` starts any message."""
    is_whole = setting.type is int
    text = pasting.trimmed(str(value))
    _refuse_pasted_characters(setting.name, text, subject)
    if setting.name == "history" and text in ("0", "none"):
        return 0
    try:
        number = int(text) if is_whole else float(text)
    except ValueError:
        number = math.nan  # which is in no range
    is_allowed_zero = number == 0 and setting.name.endswith("_cap")
    if 0 < number <= _LARGEST_NUMBER or is_allowed_zero:
        return number
    expected = "whole number" if is_whole else "number"
    raise SettingsError(f"{subject} is {quote(value)}. Give a positive {expected}, up to a billion.")
