import gc
import os
import shutil
import subprocess
import sys
import textwrap
from contextlib import ExitStack
from dataclasses import replace

import pytest

from lorewell import Lorewell, ProviderError
from lorewell.core import http_client
from lorewell.core.settings import Settings
from lorewell.providers.embedders import hub
from tests.support.clusters import INITDB, Cluster
from tests.support.serving import Server
from tests.support.standins import Embeddings, ScriptedModel, Site
from tests.support.vendors import Vendors

UNRELATED = [
    "Sourdough needs a long, cool rise to develop its flavour.",
    "The ferry to the islands runs twice daily in summer.",
    "Tomato seedlings go outside after the last frost.",
]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.getenv("CI"):
        report.outcome, report.longrepr = "failed", f"A skip is a failure in CI: {report.longrepr}"
    return report


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all the libraries that were imported


def pytest_generate_tests(metafunc):
    """A test that is marked `databases` runs on both, unless it is marked `sqlite` too."""
    marks = {mark.name for mark in metafunc.definition.iter_markers()}
    if "postgres" in marks:
        metafunc.parametrize("database", ["postgres"], indirect=True)
    elif ("databases" in marks or os.getenv("ALL_ON_POSTGRES")) and "sqlite" not in marks:
        metafunc.parametrize("database", ["sqlite", "postgres"], indirect=True)


@pytest.fixture(scope="session")
def cluster():
    if INITDB is None:
        pytest.skip("PostgreSQL is absent; put the folder of its initdb, with pgvector, in POSTGRES_BIN")
    with Cluster() as running:
        yield running


@pytest.fixture(autouse=True)
def database(request, monkeypatch, _isolated):
    """The test's store, which every connection and command uses by default."""
    if getattr(request, "param", "sqlite") == "sqlite":
        yield os.environ["LOREWELL_STORE"]
        return
    cluster = request.getfixturevalue("cluster")
    monkeypatch.setenv("LOREWELL_STORE", url := cluster.database())
    yield url
    cluster.drop(url)


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    """No test sees the user's settings, store or keys, and none loads a model unless it asks for one."""
    for name in list(os.environ):
        if name.startswith(("LOREWELL_", "OPENAI_", "ANTHROPIC_", "TAVILY_", "BRAVE_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("LOREWELL_CONFIG", str(tmp_path / "config.toml"))
    monkeypatch.setenv("LOREWELL_STORE", str(tmp_path / "store" / "kb.db"))
    monkeypatch.setenv("LOREWELL_EMBEDDER", "none")
    monkeypatch.setenv("LOREWELL_OCR", "none")
    monkeypatch.setattr(http_client, "resolve", _only_loopback)
    monkeypatch.setattr(http_client, "getproxies", dict)
    monkeypatch.chdir(tmp_path)


def _only_loopback(host):
    """Names under .test are the tests' own servers. Nothing else resolves, so no fetch can leave the machine."""
    if host != "127.0.0.1" and not host.endswith(".test"):
        raise OSError("no such host")
    return ["127.0.0.1"]


@pytest.fixture(scope="session")
def real_embedder():
    name = Settings().embedder
    try:
        hub.obtain(name)
    except ProviderError as error:
        pytest.skip(f"the default embedder is absent: {error}")
    return name


@pytest.fixture
def connect():
    """Opens the test's store, with any settings, as often as needed."""
    with ExitStack() as stack:
        yield lambda *store, **options: stack.enter_context(Lorewell(*store, **options))


@pytest.fixture
def serve():
    """Starts `lorewell serve` on the test's store."""
    with ExitStack() as stack:
        yield lambda *arguments, **settings: stack.enter_context(Server(*arguments, **settings))


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture(scope="module")
def chromium():
    """Not for the whole run: Playwright holds this thread's event loop, which async tests need."""
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    from tests.support.browser import launched

    with launched(program) as browser:
        yield browser


@pytest.fixture
def page(chromium):
    """Any error in its console fails the test."""
    from tests.support.browser import opened

    with opened(chromium) as page:
        yield page
        assert page.faults == []


@pytest.fixture
def visit(page, server):
    """Opens a page of the workspace, and leaves it before the server stops."""
    yield lambda path="", tab=page: tab.goto(server.link.replace("/#", f"/{path}#"))
    for tab in page.context.pages:
        tab.goto("about:blank")


@pytest.fixture
def kb(connect):
    return connect()


@pytest.fixture
def hybrid(connect, real_embedder):
    return connect(embedder=real_embedder)


@pytest.fixture(params=["kb", "hybrid"])
def either(request):
    """With and without the embedder, holding a few unrelated notes."""
    kb = request.getfixturevalue(request.param)
    for text in UNRELATED:
        kb.put(text)
    return kb


@pytest.fixture
def inside():
    """The context behind a Lorewell, for what no operation shows."""
    return lambda kb, **caller: replace(kb._context, caller=replace(kb._context.caller, **caller))


@pytest.fixture
def embeddings():
    with Embeddings() as server:
        yield server


@pytest.fixture
def model():
    with ScriptedModel() as server:
        yield server


@pytest.fixture
def vendors(monkeypatch):
    """Both vendors' own clients, with their default models, are pointed at it."""
    with Vendors() as server:
        for vendor, url in (("OPENAI", server.url), ("ANTHROPIC", server.origin)):
            monkeypatch.setenv(f"{vendor}_BASE_URL", url)
            monkeypatch.setenv(f"{vendor}_API_KEY", "test-key")
        yield server


@pytest.fixture
def site():
    with Site() as server:
        yield server


@pytest.fixture
def read(kb, write):
    """Indexes one file, and returns its item."""

    def read(name, content):
        path = write({name: content}) / name
        assert kb.add(path)["skipped"] == []
        return kb.get(path.as_uri())

    return read


@pytest.fixture
def small_model():
    """The settings for a real language model. On some processors it repeats itself, which a small window ends."""
    if not (url := os.getenv("SMALL_MODEL_URL")):
        pytest.skip("SMALL_MODEL_URL is not set; see scripts/small-model")
    return {"model": "small", "model_url": url, "model_timeout": 600, "model_window": 1024}


@pytest.fixture
def flow(kb):
    """Runs a state doc, and returns the data of a run that ended well."""

    def run(yaml, on=kb, **arguments):
        reply = on.call("run_flow", yaml=textwrap.dedent(yaml), **arguments)
        assert (reply["status"], reply["error"]) == ("done", None)
        return reply["data"]

    return run


@pytest.fixture
def write(tmp_path):
    """Writes files into a folder, and returns the folder."""

    def write(files, folder="notes"):
        root = tmp_path / folder
        root.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return root

    return write


@pytest.fixture
def git(monkeypatch):
    """Runs real git, without the user's configuration."""
    for name, value in {"CONFIG_GLOBAL": os.devnull, "CONFIG_NOSYSTEM": "1"}.items():
        monkeypatch.setenv(f"GIT_{name}", value)
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "init.defaultBranch=main"]
    return lambda *arguments, check=True: subprocess.run(["git", *who, *arguments], check=check, capture_output=True)


@pytest.fixture
def cli():
    """Runs the real command. Keywords in lower case are settings, and those in upper case are variables."""

    def run(*arguments, input=b"", status=0, **settings):
        variables = {name if name.isupper() else f"LOREWELL_{name.upper()}": str(v) for name, v in settings.items()}
        command = [sys.executable, "-m", "lorewell", *map(str, arguments)]
        done = subprocess.run(command, input=input, capture_output=True, env=os.environ | variables, timeout=180)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert done.returncode == status, done.stderr
        return done

    return run
