"""The fixtures that all tests share, and the rules for skipping and for choosing a database."""

import gc
import os
import subprocess
import textwrap
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace

import pytest

from lorewell import Lorewell, ProviderError
from lorewell.core import http_transport
from lorewell.core.settings import Settings
from lorewell.providers.embedders import choice
from lorewell.providers.embedders.model_files import ModelFiles
from tests.support import processes
from tests.support import small_model as small_models
from tests.support.clusters import Cluster
from tests.support.compiling import share_compiled_statements
from tests.support.serving import Server
from tests.support.standins import Embeddings, ScriptedModel, Site
from tests.support.vendors import Vendors

USERS_HOME = os.getenv("HOME")
UNRELATED = [
    "Sourdough needs a long, cool rise to develop its flavour.",
    "The ferry to the islands runs twice daily in summer.",
    "Tomato seedlings go outside after the last frost.",
]


def pytest_configure():
    """Spare each new store the compiling of its SQL, which is a tenth of a small test's time."""
    share_compiled_statements()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Turn a skip into a failure in CI, where everything that the tests need is installed."""
    report = yield
    if report.skipped and os.getenv("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure in CI: {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    """Give each reason for skipping once, with the number of tests that it stopped."""
    reasons = Counter()
    for report in terminalreporter.stats.get("skipped", []):
        _path, _line, message = report.longrepr
        reasons[message.removeprefix("Skipped: ")] += 1
    for reason, count in reasons.most_common():
        terminalreporter.write_line(f"Skipped {count}: {reason}", yellow=True)


def pytest_collection_finish():
    """Spare the garbage collector from walking all the imported libraries in each full collection, and run it less."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_generate_tests(metafunc):
    """Run a test on the databases that its marks name. A `sqlite` mark overrides its module's `databases` mark."""
    marks = {mark.name for mark in metafunc.definition.iter_markers()}
    wants_both = "databases" in marks or os.getenv("ALL_ON_POSTGRES")
    if "postgres" in marks:
        metafunc.parametrize("database", ["postgres"], indirect=True)
    elif wants_both and "sqlite" not in marks:
        metafunc.parametrize("database", ["sqlite", "postgres"], indirect=True)


def pytest_collection_modifyitems(config, items):
    """Run only the first case of a slow test on PostgreSQL, if it is marked so. `ALL_ON_POSTGRES` runs them all."""
    if os.getenv("ALL_ON_POSTGRES"):
        return
    tests_met = set()
    kept = []
    dropped = []
    for item in items:
        if not item.get_closest_marker("one_case_on_postgres") or item.callspec.params["database"] == "sqlite":
            kept.append(item)
        elif item.function in tests_met:
            dropped.append(item)
        else:
            tests_met.add(item.function)
            kept.append(item)
    config.hook.pytest_deselected(items=dropped)
    items[:] = kept


@pytest.fixture(scope="session")
def cluster():
    """A running PostgreSQL server."""
    with Cluster() as running:
        yield running


@pytest.fixture(autouse=True)
def database(request, monkeypatch, _isolated):
    """The path or URL of the test's store, which every connection and command uses by default."""
    if getattr(request, "param", "sqlite") == "sqlite":
        yield os.environ["LOREWELL_STORE"]
        return
    cluster = request.getfixturevalue("cluster")
    url = cluster.database()
    monkeypatch.setenv("LOREWELL_STORE", url)
    yield url
    cluster.drop(url)


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    """Hide the user's settings, store and keys from the test, and load no model unless it asks for one."""
    for name in list(os.environ):
        if name.startswith(("LOREWELL_", "OPENAI_", "ANTHROPIC_", "TAVILY_", "BRAVE_", "CLAUDE_", "CODEX_", "GEMINI_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("LOREWELL_CONFIG", str(tmp_path / "config.toml"))
    monkeypatch.setenv("LOREWELL_STORE", str(tmp_path / "store" / "kb.db"))
    monkeypatch.setenv("LOREWELL_EMBEDDER", "none")
    monkeypatch.setenv("LOREWELL_OCR", "none")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "xdg"))  # where git's own ignore file lies
    monkeypatch.setattr(http_transport, "resolve", _only_loopback)
    monkeypatch.setattr(http_transport, "getproxies", dict)
    monkeypatch.setattr(choice, "_former_embedders", {})  # another test's may be from a stand-in for the hub
    monkeypatch.chdir(tmp_path)


def _only_loopback(host):
    """Resolve names under .test to the tests' own servers, and nothing else, so that no fetch leaves the machine."""
    if host != "127.0.0.1" and not host.endswith(".test"):
        raise OSError("no such host")
    return ["127.0.0.1"]


@pytest.fixture(scope="session")
def real_embedder():
    """The name of the default embedder, once it has been downloaded."""
    name = Settings().embedder
    files = ModelFiles(name)
    try:
        files.obtain_graph()
        files.obtain_tokenizer()
    except ProviderError as error:
        pytest.skip(f"The default embedder is absent. {error}")
    return name


@pytest.fixture
def connect():
    """A function that opens the test's store, with any settings, as often as needed."""
    with ExitStack() as stack:
        yield lambda *store, **options: stack.enter_context(Lorewell(*store, **options))


@pytest.fixture
def serve(tmp_path_factory):
    """A function that starts `lorewell serve` on the test's store. A failed test shows the servers' log."""
    shared_log = tmp_path_factory.mktemp("servers") / "log"
    shared_log.touch()
    with ExitStack() as stack:

        def start(*arguments, log=shared_log, **settings):
            return stack.enter_context(Server(*arguments, log=log, **settings))

        yield start
    print(shared_log.read_text("utf-8"))


@pytest.fixture
def server(serve):
    """A running `lorewell serve`, with the default settings."""
    return serve()


@pytest.fixture
def kb(connect):
    """An empty knowledge base that searches by keyword only."""
    return connect()


@pytest.fixture
def hybrid(connect, real_embedder):
    """An empty knowledge base with the real embedder."""
    return connect(embedder=real_embedder)


@pytest.fixture(params=["kb", "hybrid"])
def either(request):
    """A knowledge base with a few unrelated notes. The test runs with the embedder and without."""
    kb = request.getfixturevalue(request.param)
    for text in UNRELATED:
        kb.put(text)
    return kb


@pytest.fixture
def inside():
    """A function that gives the `Context` behind a knowledge base, for what no operation shows."""

    def inside(kb, **caller_fields):
        caller = replace(kb._context.caller, **caller_fields)
        return replace(kb._context, caller=caller)

    return inside


@pytest.fixture
def embeddings():
    """A stand-in for an embedding server."""
    with Embeddings() as server:
        yield server


@pytest.fixture
def model():
    """A stand-in for a language model, which gives the replies that the test scripts."""
    with ScriptedModel() as server:
        yield server


@pytest.fixture
def vendors(monkeypatch):
    """A stand-in for OpenAI and Anthropic, at which both vendors' own clients are pointed."""
    with Vendors() as server:
        for vendor, url in (("OPENAI", server.url), ("ANTHROPIC", server.origin)):
            monkeypatch.setenv(f"{vendor}_BASE_URL", url)
            monkeypatch.setenv(f"{vendor}_API_KEY", "test-key")
        yield server


@pytest.fixture
def site():
    """A stand-in for a web site."""
    with Site() as server:
        yield server


@pytest.fixture
def read(kb, write):
    """A function that indexes one file, and returns its item."""

    def read(name, content):
        path = write({name: content}) / name
        assert kb.add(path)["skipped"] == []
        return kb.get(path.as_uri())

    return read


@pytest.fixture(scope="session")
def small_model(tmp_path_factory):
    """The settings for a real language model. On some processors it repeats itself, which the small window ends."""
    log_path = tmp_path_factory.mktemp("small-model") / "log"
    with small_models.served(log_path) as url:
        yield {"model": "small", "model_url": url, "model_timeout": 600, "model_window": 1024}


@pytest.fixture
def flow(kb):
    """A function that runs a state doc, checks that it ended well, and returns its data."""

    def run(yaml, on=kb, **arguments):
        reply = on.call("run_flow", yaml=textwrap.dedent(yaml), **arguments)
        assert (reply["status"], reply["error"]) == ("done", None)
        return reply["data"]

    return run


@pytest.fixture
def write(tmp_path):
    """A function that writes files into a folder, and returns the folder."""

    def write(files, folder="notes"):
        root = tmp_path / folder
        root.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            path = root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return root

    return write


@pytest.fixture
def git():
    """A function that runs real git."""
    options = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "init.defaultBranch=main"]

    def run(*arguments, check=True):
        return subprocess.run(["git", *options, *arguments], check=check, capture_output=True)

    return run


@pytest.fixture
def cli(tmp_path_factory):
    """A function that runs the real command and checks its exit status.

    Its other keywords are settings if they are in lower case, and environment variables if they are in upper case.
    The commands that look at coding agents' settings get an empty home folder, unless the test has given them one.
    """

    def run(*arguments, input=b"", status=0, home=None, **settings):
        environment = dict(os.environ)
        for name, value in settings.items():
            variable = name if name.isupper() else f"LOREWELL_{name.upper()}"
            environment[variable] = str(value)
        folder = tmp_path_factory.mktemp("streams")
        streams = {name: folder / name for name in ("stdin", "stdout", "stderr")}
        streams["stdin"].write_bytes(input)
        if not home and environment.get("HOME") == USERS_HOME and {"doctor", "install", "uninstall"} & set(arguments):
            home = tmp_path_factory.mktemp("home")
        process = processes.start("lorewell", *arguments, environment=environment, home=home, **streams)
        try:
            returncode = process.wait(180)
        finally:
            process.kill()

        stdout = streams["stdout"].read_bytes().decode()
        stderr = streams["stderr"].read_bytes().decode()
        assert returncode == status, stderr
        return subprocess.CompletedProcess(arguments, returncode, stdout, stderr)

    return run
