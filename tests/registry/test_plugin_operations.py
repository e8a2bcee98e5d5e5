"""The operations of other packages: what their authors' mistakes say, and that they stop nothing else."""

import json

import pytest

from lorewell import InputError, SettingsError

PLUGIN = """
from lorewell.plugins import Context, Effect, InputError, operation

class Opaque: ...

@operation(Effect.WRITE)
def jot(context: Context, text: str) -> dict[str, str]:
    if not text:
        raise InputError("There is no text. Give some.")
    return {"id": context.call("put", {"content": text, "id": "jotted"})["id"]}

@operation(Effect.READ)
def raises(context: Context) -> dict[str, str]:
    return {}["key"]

@operation(Effect.READ)
def lists(context: Context) -> list[int]:
    return [1]

@operation(Effect.READ)
def untyped(context: Context, id): ...

@operation(Effect.READ)
def contextless(id: str): ...

@operation(Effect.READ)
def opaque(context: Context, value: Opaque): ...

def undecorated(context: Context): ...
"""
LOAD_FAULTS = {
    "absent": "cannot be loaded: module 'mixed_bag' has no attribute 'absent'",
    "contextless": "does not take a Context as its first parameter",
    "opaque": "has a type that cannot be given as JSON",
    "undecorated": "is not a function with @operation(Effect.READ) or its like",
    "untyped": "has no type for its parameter id",
}


@pytest.fixture
def site(write, monkeypatch):
    """A folder of installed packages, with one whose operations are sound, faulty and broken."""
    entries = "".join(f"{name} = mixed_bag:{name}\n" for name in ["jot", "raises", "lists", *LOAD_FAULTS])
    package = {
        "mixed_bag.py": PLUGIN,
        "mixed_bag-1.dist-info/METADATA": "Name: mixed-bag\nVersion: 1\n",
        "mixed_bag-1.dist-info/entry_points.txt": f"[lorewell.operations]\n{entries}",
    }
    folder = write(package, "site")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    return folder


def test_a_sound_operation_works_beside_broken_ones_which_are_each_named(site, kb, flow, caplog):
    assert flow("- {id: a, do: jot, with: {text: Quinces}}") == {"a": {"id": "jotted"}}
    assert kb.get("jotted")["content"] == "Quinces"
    for name, fault in LOAD_FAULTS.items():
        assert caplog.text.count(f"The plugin {name} {fault}") == 1
    with pytest.raises(InputError, match="There is no operation 'untyped'"):
        kb.call("untyped", id="a")


def test_an_operations_own_error_passes_and_its_bugs_name_the_plugin(site, kb):
    with pytest.raises(InputError, match=r"^There is no text"):
        kb.call("jot", text="")
    with pytest.raises(SettingsError, match="The plugin raises raised KeyError: 'key'"):
        kb.call("raises")
    with pytest.raises(SettingsError, match="The plugin lists returned a list, not a dataclass or a dictionary"):
        kb.call("lists")


def test_the_server_describes_the_sound_ones_and_reports_a_bug_as_json(site, server):
    paths = server.http.get("/openapi.json").json()["paths"]
    assert "/api/ops/jot" in paths
    assert "/api/ops/untyped" not in paths
    response = server.post("raises")
    assert response.status_code == 424
    assert response.json()["error"].startswith("The plugin raises raised KeyError")


def test_doctor_names_the_broken_ones(site, cli):
    checks = {check["name"]: check for check in json.loads(cli("doctor", "--json").stdout)["checks"]}
    assert checks["plugins"]["status"] == "warning"
    assert "The plugin untyped has no type for its parameter id" in checks["plugins"]["detail"]
