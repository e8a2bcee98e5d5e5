"""Docs, decisions, the mentor, and notes that correct others."""

import pytest

from lorewell import DeniedError, InputError, NotFoundError
from tests.support.replies import ids

pytestmark = pytest.mark.databases

ENDPOINTS = """# API Endpoints

Orders are listed with GET /orders, newest first, fifty to a page. One order is read with GET /orders/ID.
A new order is made with POST /orders, which needs a customer and at least one line.
An order can be cancelled until it ships. Every call needs a bearer token, and errors come back as JSON.
"""
RUNBOOK = """# Runbook: {0}

Page the engineer on call for {0} if the alert lasts over five minutes. First check the dashboard and the latest deploy.
If a deploy is to blame, roll it back before looking for the cause. Write what you did in the incident channel. Open a
review within two days. Do not restart the database without asking. {1}
"""


def write(kb, filename, content, title="API Endpoints", doc_type="api", **more):
    return kb.call("docs_write", filename=filename, doc_type=doc_type, title=title, content=content, **more)


def test_a_docs_path_follows_its_team_and_type(connect):
    kb = connect(team="web")
    paths = [write(kb, "a", f"About {kind}", doc_type=kind)["path"] for kind in ("api", "guide", "readme")]
    assert paths == ["web/api/a.md", "web/guides/a.md", "web/a.md"]
    assert kb.call("docs_read", path="web/guides/a.md")["content"] == "About guide"
    hit = kb.call("kb_search", query="guide", index_types=["docs"])["results"][0]
    assert (hit["source"], hit["index_type"]) == ("web/guides/a.md", "docs")
    with pytest.raises(NotFoundError, match="Did you mean 'web/guides/a"):
        kb.call("docs_read", path="web/guide/a.md")


@pytest.mark.parametrize("title", ["API Endpoints", "API Endpoints v2", "Orders API Reference"])
def test_a_revision_under_another_filename_is_a_new_version(either, title):
    first = write(either, "endpoints.md", ENDPOINTS, task_id="t1")
    revised = (
        ENDPOINTS.replace("fifty", "twenty").replace("API Endpoints", title) + "Refunds are made with POST /refunds."
    )
    second = write(either, "rest.md", revised, title, task_id="t2")
    assert (first["status"], second["status"], second["version"]) == ("created", "updated", 2)
    assert second["path"] == second["matched"]["path"] == "backend/api/endpoints.md"
    assert either.get(f"{first['id']}@V{{1}}")["content"] == ENDPOINTS
    assert [either.call("docs_list", task_id=task)["count"] for task in ("t1", "t2", "t3")] == [1, 1, 0]
    kept = write(either, "copy.md", revised, title, dedup=False)
    assert (kept["status"], kept["similar"][0]["path"]) == ("created", "backend/api/endpoints.md")


def test_two_docs_on_one_subject_stay_two(either):
    write(either, "endpoints.md", ENDPOINTS)
    other = "# API Endpoints\n\nThe orders endpoints are rate limited. A token may list orders ten times a second."
    assert write(either, "limits.md", other)["status"] == "created"


@pytest.mark.parametrize("title", ["Runbook: {}", "Runbook"])
def test_docs_from_one_template_stay_apart(either, title):
    services = {"billing": "Invoices can wait an hour.", "search": "Rebuild the index.", "mail": ""}
    replies = [
        write(either, f"{name}.md", RUNBOOK.format(name, own), title.format(name)) for name, own in services.items()
    ]
    assert [reply["status"] for reply in replies] == ["created"] * 3
    assert replies[1]["similar"][0]["path"] == "backend/api/billing.md"


def test_another_project_team_or_type_and_a_file_are_never_the_target(kb, connect, read):
    read("endpoints.md", ENDPOINTS)
    writers = [(kb, "api"), (kb, "design"), (connect(team="web"), "api"), (connect(project="shop"), "api")]
    assert [write(who, "a.md", ENDPOINTS, doc_type=kind)["status"] for who, kind in writers] == ["created"] * 4
    assert kb.call("docs_read", path="notes/endpoints.md")["content"] == ENDPOINTS
    assert writers[3][0].call("docs_read", path="backend/api/a.md")["project"] == "shop"
    with pytest.raises(InputError, match="Several projects"):
        kb.call("docs_read", path="backend/api/a.md")


@pytest.mark.parametrize("path", ["../secret.md", "/srv/a.md", "a/../../b.md", "..\\a.md", "C:a.md"])
def test_a_path_that_leaves_the_docs_tree_is_refused(kb, path):
    for call in (lambda: write(kb, path, "text"), lambda: kb.call("docs_read", path=path)):
        with pytest.raises(InputError, match="the docs tree"):
            call()


def test_a_developer_may_not_write_docs(connect):
    with pytest.raises(DeniedError, match="documenter"):
        write(connect(role="developer"), "a.md", "text")


def decide(kb, decision, topic="Session storage", **more):
    return kb.call("record_decision", topic=topic, decision=decision, **more)


def precedents(kb, topic):
    reply = kb.call("check_decision", topic=topic)
    assert reply["has_precedent"] == bool(reply["decisions"])
    return [(found["decision"], found["superseded_by"]) for found in reply["decisions"]]


def test_a_decision_is_a_precedent_only_for_its_topic(either):
    decide(either, "Use Redis", rationale="Sub-millisecond reads", alternatives=["Cookies"])
    (found,) = either.call("check_decision", topic="what about the storage of sessions?")["decisions"]
    assert (found["rationale"], found["alternatives"]) == ("Sub-millisecond reads", ["Cookies"])
    assert (precedents(either, "logging format"), precedents(either, "image storage")) == ([], [])


def test_decisions_accumulate_until_one_supersedes_another(kb):
    redis = decide(kb, "Use Redis")
    table = decide(kb, "Use a table")
    assert ([found["id"] for found in table["earlier"]], decide(kb, "Use a table")["status"]) == (
        [redis["id"]],
        "unchanged",
    )
    assert decide(kb, "Use a table", supersedes=redis["id"])["earlier"] == []
    assert precedents(kb, "redis") == [("Use a table", None), ("Use Redis", table["id"])]
    back = decide(kb, "Use Redis", supersedes=[table["id"]])
    assert (back["status"], precedents(kb, "session storage")[0]) == ("created", ("Use Redis", None))
    with pytest.raises(NotFoundError):
        decide(kb, "Use files", supersedes="decision:typo")


def test_a_correction_is_not_a_duplicate(either):
    text = "The staging database listens on port {}."
    old, new, retry = (either.put(text.format(port)) for port in (6410, 6420, 6420))
    assert (new["status"], new["possible_conflicts"], retry["status"]) == ("created", [old["id"]], "unchanged")
    assert "6410" in new["warnings"][0]
    assert either.put("The staging database is backed up each night.")["possible_conflicts"] == []
    either.call("create_edge", from_id=new["id"], to_id=old["id"], predicate="supersedes")
    found = either.find("staging database listens port")
    assert (ids(found)[0], found["results"][1]["superseded_by"]) == (new["id"], new["id"])
    assert "(superseded) The staging database listens on port 6410" in either.ask("staging port 6410")["answer"]


def test_a_follow_up_is_searched_in_the_light_of_the_conversation(either, connect):
    either.put("Auth uses short tokens. Their expiry is fifteen minutes.", id="auth")
    either.put("Coupon expiry: a month.", id="coupons")
    assert either.call("ask_mentor", question="And the expiry?")["citations"][0]["id"] == "coupons"
    id = either.call("ask_mentor", question="How do auth tokens work?")["conversation_id"]
    reply = either.call("ask_mentor", question="And the expiry?", conversation_id=id)
    assert (reply["citations"][0]["id"], reply["conversation_id"]) == ("auth", id)
    with pytest.raises(NotFoundError):
        connect(actor="someone else").call("ask_mentor", question="And?", conversation_id=id)


def test_the_mentors_model_gets_the_conversation_and_the_domains_standards(connect, model):
    kb = connect(role="reader", **model.settings())
    model.reply = "Hash it [1]."
    first = kb.call("ask_mentor", question="How do I store a password?", domain="security")
    assert (first["method"], first["citations"][0]["id"]) == ("llm", ".standard/SEC-001")
    kb.call("ask_mentor", question="Can a secret go in logs?", conversation_id=first["conversation_id"])
    assert all(text in model.prompts[1] for text in ("How do I store a password?", "Hash it", "SEC-009"))


@pytest.mark.parametrize(
    ("names", "subjects", "status"),
    [
        (("release-1.2", "release-1.2.1"), ("the shop", "the shop"), "created"),
        (("qa-2026-03-01", "qa-2026-03-03"), ("the shop", "the shop"), "created"),
        (("orders-v1", "orders-v2"), ("/v1/", "/v2/"), "created"),
        (("deploy", "deploy-worker"), ("the site", "the worker"), "created"),
        (("auth-flow", "auth-overview"), ("auth", "auth"), "updated"),
        (("auth", "authentication"), ("auth", "authentication"), "updated"),
        (("paging", "paging-v2"), ("the shop", "the shop"), "updated"),
    ],
)
@pytest.mark.one_case_on_postgres
def test_a_name_tells_a_sibling_from_a_revision(kb, names, subjects, status):
    write(kb, names[0], RUNBOOK.format(subjects[0], "It takes ten minutes."), "Runbook")
    assert (
        write(kb, names[1], RUNBOOK.format(subjects[1], "That needs an hour.").replace("five", "two"), "Runbook")[
            "status"
        ]
        == status
    )
