"""A token that is limited to one project, against every operation in the registry."""

import json
import re
from dataclasses import replace
from itertools import takewhile

import pytest

from lorewell import LorewellError
from lorewell.registry import Effect
from lorewell.runtime.process import Runtime
from lorewell.server.access import ServerAccess
from tests.support.serving import bearer, events
from tests.support.vendors import use

pytestmark = pytest.mark.databases

SECRET = "zyzzyva"
TAGS = {"topic": "pricing", "status": "open", "type": "learning", "dimension": "Work", "thread": "t"}
LONG = "".join(f"# Pricing {n}\n\n{'The plan for pricing. ' * 40}{SECRET}\n\n" for n in range(4))
# The registry's own order would delete an item before the later operations had been tried on it.
ORDER = list(Effect).index


@pytest.fixture
def limited(kb, inside, connect):
    """The context that a server gives the token."""
    kb.put("pricing is shared [[plan]]", id="shared", title="Pricing", tags=TAGS)
    kb.put("pricing is ours", id="ours", tags=TAGS | {"project": "shop"})
    kb.call("create_edge", from_id="ours", to_id="shared")
    kb.put("pricing is shared", id="shared")
    kb.wait()
    token = kb.call("create_token", name="guest", role="owner", projects=["shop"])["token"]
    runtime = Runtime(inside(kb).settings, None)
    yield runtime.context(ServerAccess(runtime, "").caller(token))
    runtime.close()


@pytest.fixture
def hide(connect, write, inside):
    """Fills another project, and returns the values by which its contents might be asked for."""

    def hide():
        kb = connect(project=SECRET, actor=SECRET)
        kb.put(f"first {SECRET}", id="plan", title=f"Pricing {SECRET}", tags=TAGS | {SECRET: SECRET, "speaker": SECRET})
        kb.put(LONG + "[[Pricing]]", id="plan", tags={"supersedes": "shared", "dimension": SECRET})
        kb.put("pricing is shared", id=f"{SECRET}-copy")
        kb.put(f"# PRI-001: Pricing {SECRET}\n\nNever pricing.", tags={"kind": "standards"})
        kb.add(write({"pricing.py": f"def pricing(): return '{SECRET}'", "pricing.md": SECRET}, SECRET), watch=True)
        kb.call("record_decision", topic="pricing", decision=SECRET)
        kb.call("record_error_solution", error_message="pricing", solution=SECRET)
        doc = kb.call("docs_write", filename="plan.md", doc_type="api", title="Pricing", content=f"pricing {SECRET}")
        turn = kb.call("chat", message=f"pricing {SECRET}")
        flow = kb.call("run_flow", yaml="- {id: a, do: get, with: {id: plan}}\n- return: stopped")
        edge = kb.call("create_edge", from_id="plan", to_id="ours", explanation=SECRET)
        kb.call("pin", id="plan")
        kb.wait()
        kb.put(f"queued {SECRET}", id=f"{SECRET}-queued")
        known = {"edge_id": edge["edge_id"], "run": turn["run"], "cursor": flow["cursor"], "path": doc["path"]}
        return known | {"conversation_id": turn["conversation_id"]}

    return hide


def attempts(operation, known):
    """Each argument gets a value that would find the other project. An unknown one that is required gets a word."""
    for id in ("shared", "ours", "plan", "plan@V{1}", "plan@p1", known.get("conversation_id", "plan")):
        ids = dict.fromkeys(("id", "item_id", "ids", "items", "from_id", "source", "similar_to", "focus", "target"), id)
        values = ids | known | {"to_id": "plan", "project": "*", "tags": {"topic": "pricing"}, "include_hidden": True}
        values |= {"doc_type": "api", "action_type": "auth_change", "workflow": "integrate", "digests": {}}
        values |= {"query": "pricing", "text": "pricing", "state": "get" if operation.name == "run_flow" else None}
        values |= {"url": "notes", "sources": "notes"}
        required = {name: "pricing" for name, each in operation.parameters.items() if each.default is each.empty}
        yield (least := {name: values.get(name, word) for name, word in required.items()})
        optional = {name: values[name] for name in operation.parameters if name in values}
        yield least | optional
        yield from (least | {name: value} for name, value in optional.items())


def replies(context, operations, known):
    found = {}
    for operation in operations:
        for arguments in attempts(operation, known):
            if (key := (operation.name, json.dumps(arguments))) not in found:
                try:
                    found[key] = json.dumps(context.call(operation.name, arguments))
                except LorewellError as error:
                    found[key] = str(error)
    return found


def test_no_operation_shows_another_project(limited, hide, kb):
    known = hide()
    kb.call("create_edge", from_id="shared", to_id=f"{SECRET}-copy", explanation=SECRET)
    kb.put("pricing is shared, still", id="shared")
    operations = sorted(limited.registry, key=lambda operation: ORDER(operation.effect))
    reads = [operation for operation in operations if operation.effect is Effect.READ]
    seeing = replies(replace(limited, caller=replace(limited.caller, projects=None)), reads, known)
    assert len({name for (name, _), reply in seeing.items() if SECRET in reply}) > len(reads) / 2
    before = kb.get("plan")
    assert [key for key, reply in replies(limited, operations, known).items() if SECRET in reply] == []
    assert kb.get("plan")["content"] == before["content"]


def test_no_read_changes_when_another_project_does(limited, hide):
    def read():
        """BM25 takes its averages from the whole store, so scores change, and so may which passages are quoted."""
        reads = [each for each in limited.registry if each.effect is Effect.READ and each.name != "rag_query"]
        found = replies(limited, reads, {})
        return {key: re.sub(r'"(score|margin|entropy)": [\d.]+', "", reply) for key, reply in found.items()}

    read()
    before = read()
    hide()
    assert {key: reply for key, reply in read().items() if reply != before[key]} == {}


@pytest.mark.usefixtures("limited")
def test_neither_the_change_feed_nor_an_agent_shows_another_project(hide, vendors, serve, kb):
    token = kb.call("create_token", name="visitor", projects=["shop"])["token"]
    server = serve()
    with server.http.stream("GET", "/api/changes", headers=bearer(token)) as response:
        next(feed := events(response))
        hide()
        kb.put("the end", id="last")
        seen = {id for event in takewhile(lambda event: "last" not in event["ids"], feed) for id in event["ids"]}
    assert seen <= {"shared", "ours"}
    vendors.requests.clear()
    vendors.script["gpt-6-luna"] = [use("query_nodes", query="pricing"), use("get_nodes_by_id", ids=["plan"]), "Done."]
    server.call("chat", token, message="What is the pricing?")
    assert ("pricing is ours" in (sent := json.dumps(vendors.sent("gpt-6-luna"))), SECRET in sent) == (True, False)
