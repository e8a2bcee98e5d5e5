"""A repository's architecture decision records, as decisions."""

import pytest

from lorewell.ingest import documents
from lorewell.text import adrs

FIRST = "docs/adr/0001-sessions-in-redis.md"
SECOND = "docs/adr/0002-sessions-in-postgresql.md"
MADR = """---
# These are optional.
status: "accepted"
date: 2026-03-04
decision-makers: Ada, Grace
---
# Send Mail Through a Queue

## Context and Problem Statement

Checkout waits for the mail server.

## Considered Options

* [A queue](https://example.com/queue)
* A thread
* Cron

## Decision Outcome

Chosen option: "A queue", because it survives a restart.

### Consequences

* Bad, because there is one more process.
"""


def nygard(title, status, decision):
    return (
        f"# {title}\n\nDate: 2025-01-31\n\n## Status\n\n{status}\n\n## Context\n\nServers restart often.\n\n"
        f"## Decision\n\n{decision}\n\n## Consequences\n\nWe must run it.\n"
    )


def redis(status="Accepted"):
    return nygard("1. Session storage", status, "Session storage is in Redis, as session storage should be fast.")


def postgresql(status="Accepted"):
    return nygard("2. Move sessions to the database", status, "PostgreSQL is the session storage.")


def statuses(kb):
    decisions = kb.call("check_decision", topic="session storage")["decisions"]
    return [(decision["id"].rpartition("/")[2][:4], decision["status"]) for decision in decisions]


def test_check_decision_reads_nygards_form_and_madr(kb, write):
    kb.add(write({FIRST: redis(), "docs/decisions/0007-mail.md": MADR}))
    fields = ("topic", "decision", "rationale", "alternatives", "date", "status")

    [mail] = kb.call("check_decision", topic="mail queue")["decisions"]
    assert [mail[name] for name in fields] == [
        "Send Mail Through a Queue",
        "A queue",
        "it survives a restart.",
        ["A thread", "Cron"],
        "2026-03-04",
        "accepted",
    ]
    assert mail["author"] == "Ada, Grace"
    [sessions] = kb.call("check_decision", topic="session storage")["decisions"]
    assert [sessions[name] for name in fields] == [
        "Session storage",
        "Session storage is in Redis, as session storage should be fast.",
        "Servers restart often.",
        [],
        "2025-01-31",
        "accepted",
    ]


@pytest.mark.databases
@pytest.mark.parametrize("order", [(FIRST, SECOND), (SECOND, FIRST)])
@pytest.mark.parametrize(
    "files",
    [
        {FIRST: redis("Superseded by [2. Move](0002-sessions-in-postgresql.md)"), SECOND: postgresql()},
        {FIRST: redis(), SECOND: postgresql("Accepted\n\nSupersedes ADR-0001")},
    ],
    ids=["the old one says so", "the new one says so"],
)
def test_a_superseded_record_gives_way_to_its_successor(kb, write, files, order):
    for name in order:
        root = write({name: files[name]})
        kb.add(root)
    first, second = (root / FIRST).as_uri(), (root / SECOND).as_uri()

    assert statuses(kb) == [("0002", "accepted"), ("0001", "superseded")]
    hits = kb.call("find", query="session storage")["results"]
    assert [(hit["id"], hit["superseded_by"]) for hit in hits] == [(second, None), (first, second)]
    briefing = kb.call("brief", task="change the session storage")["text"]
    assert "PostgreSQL is the session storage" in briefing
    assert "Redis" not in briefing


def test_a_proposal_supersedes_nothing_until_it_is_accepted_and_edits_are_followed(kb, write):
    kb.add(write({FIRST: redis(), SECOND: postgresql("Proposed\n\nSupersedes 1")}))
    assert statuses(kb) == [("0001", "accepted"), ("0002", "proposed")]
    kb.add(write({SECOND: postgresql("Accepted\n\nSupersedes 1")}))
    assert statuses(kb) == [("0002", "accepted"), ("0001", "superseded")]

    root = write({SECOND: "# Session storage\n\nThis page has moved.\n"})
    kb.add(root)
    assert statuses(kb) == [("0001", "accepted")]
    assert kb.get((root / SECOND).as_uri())["tags"]["kind"] == "docs"


@pytest.mark.databases
def test_a_search_of_docs_still_finds_a_record_but_no_recorded_decision(kb, write):
    root = write({FIRST: redis()})
    kb.add(root)
    kb.call("record_decision", topic="Session storage", decision="Use cookies.")
    hits = kb.call("kb_search", query="session storage", index_types=["docs"])["results"]
    assert {hit["id"] for hit in hits} == {(root / FIRST).as_uri()}
    hits = kb.call("find", query="session storage", tags={"kind": "docs"})["results"]
    assert [hit["id"] for hit in hits] == [(root / FIRST).as_uri()]


def test_a_deleted_successor_supersedes_nothing(kb, write):
    root = write({FIRST: redis(), SECOND: postgresql("Accepted. Supersedes 1.")})
    kb.add(root)
    (root / SECOND).unlink()
    kb.add(root)
    assert statuses(kb) == [("0001", "accepted")]


@pytest.mark.parametrize("status", ["proposed", "rejected", "deprecated", "parked"])
def test_a_record_that_does_not_stand_is_marked_everywhere(kb, write, status):
    kb.add(write({FIRST: redis(status.capitalize())}))
    reply = kb.call("check_decision", topic="session storage")
    assert (reply["has_precedent"], reply["decisions"][0]["topic"]) == (False, f"[{status}] Session storage")
    assert kb.call("find", query="session storage")["results"][0]["title"] == f"[{status}] 1. Session storage"
    assert f"[{status}]" in kb.call("brief", task="change the session storage")["text"]
    assert kb.call("record_decision", topic="Session storage", decision="Use cookies.")["earlier"] == []


def test_a_record_on_a_branch_supersedes_nothing_for_the_others(kb, write, git):
    root = write({FIRST: redis()}, "shop")
    git("-C", root, "init")
    git("-C", root, "add", ".")
    git("-C", root, "commit", "-m", "Start")
    git("-C", root, "worktree", "add", "-b", "feature", root.with_name("feature"))
    kb.add(root)
    kb.add(write({SECOND: postgresql("Accepted\n\nSupersedes 1")}, "feature"))
    assert ("0001", "accepted") in statuses(kb)

    kb.add(write({SECOND: postgresql("Accepted\n\nSupersedes 1")}, "shop"))
    assert statuses(kb) == [("0002", "accepted"), ("0001", "superseded")]


def test_records_that_were_indexed_as_docs_become_decisions_and_keep_their_notes(kb, write, monkeypatch):
    root = write({FIRST: redis("Superseded by 2"), SECOND: postgresql()})
    with monkeypatch.context() as as_the_first_release:
        as_the_first_release.setattr(documents, "filed", lambda document, top, path: document)
        as_the_first_release.setattr("lorewell.sources.files.READER_VERSION", 0)
        kb.add(root)
    kb.call("put", id=(root / FIRST).as_uri(), notes="Ask Ada.")
    assert statuses(kb) == []

    assert kb.add(root)["updated"] == 2
    assert statuses(kb) == [("0002", "accepted"), ("0001", "superseded")]
    assert kb.get((root / FIRST).as_uri())["notes"] == "Ask Ada."
    assert kb.add(root)["unchanged"] == 2


def test_templates_indexes_and_samples_are_no_decisions(kb, write):
    files = {
        "docs/adr/README.md": redis(),
        "docs/adr/0000-template.md": redis(),
        "docs/adr/blank.md": nygard("Title", "{proposed | rejected | accepted}", "What did we decide?"),
        "docs/adr/log.md": "# Decisions\n\n* [Sessions](0001-sessions.md)\n",
        "tests/adr/0001-sample.md": redis(),
        "meetings/2026-01-05.md": redis(),
        "docs/adr/0003-use-jinja-templates.md": redis(),
        "architecture/0004-elsewhere.md": redis(),
    }
    kb.add(write(files))
    names = sorted(decision["id"].rpartition("/")[2] for decision in kb.call("list_decisions")["results"])
    assert names == ["0003-use-jinja-templates.md", "0004-elsewhere.md"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "0001-queue.rst",
            "#####\nQueue\n#####\n\nStatus\n******\n\nSuperseded by :doc:`0002-cron`\n\nDecision\n********\nUse one.",
        ),
        ("0001-queue.adoc", "= 1. Queue\n\n== Status\n\nSuperseded by xref:0002-cron[2]\n\n== Decision\n\nUse one.\n"),
        ("0001-queue.md", "# ADR-1: Queue\r\n\r\n* **Status:** superseded by 0002-cron\r\n\r\n## Decision\r\nUse one."),
        ("0001-queue.md", "# Queue\n\n| Status | Superseded by [[0002-cron]] |\n|--|--|\n\n## 3. Decision\n\nUse one."),
        ("0001-queue.md", "---\ntitle: Queue\nsuperseded-by:\n  - 0002-cron\n---\n## Decision\n\nUse one."),
    ],
)
def test_other_ways_to_write_a_record(name, text):
    adr = adrs.parse(text, name)
    assert (adr.title, adr.status, adr.decision) == ("Queue", "superseded", "Use one.")
    assert adr.superseded_by == ("0002-cron",)


@pytest.mark.parametrize(
    ("written", "status", "supersedes", "superseded_by"),
    [
        (
            "Superceded by [2. Two](0002-two.md)\n\nSupercedes [0. Nil](0000-nil.md)",
            "superseded",
            "0000-nil.md",
            "0002-two.md",
        ),
        ("Accepted\n\nAmended by [2. Two](0002-two.md)", "accepted", "", ""),
        ("Accepted, partially superseded by ADR-2", "accepted", "", ""),
        ("Accepted. Will be superseded by ADR-2", "accepted", "", ""),
        ("Accepted (supersedes ADR-3 and ADR-4 as of 2026-01-05)", "accepted", "3 4", ""),
        ("Accepted; supersedes ADR-3 in part", "accepted", "", ""),
        ("Superseded on 2026-01-05 by ADR 12", "superseded", "", "12"),
        ("~~Accepted~~ Deprecated", "deprecated", "", ""),
        ("- 2025-01-05: Proposed\n- 2025-02-01: Accepted", "accepted", "", ""),
        ("✅ **Accepted**", "accepted", "", ""),
        ("Proposed, to be accepted in March", "proposed", "", ""),
        ("Not accepted", "rejected", "", ""),
        ("Superseded", "superseded", "", ""),
    ],
)
def test_statuses_as_people_write_them(written, status, supersedes, superseded_by):
    adr = adrs.parse(redis(written), "0001-sessions.md")
    assert (adr.status, " ".join(adr.supersedes), " ".join(adr.superseded_by)) == (status, supersedes, superseded_by)


@pytest.mark.parametrize(
    ("sentence", "supersedes"),
    [
        ("This replaces 2 hand-written cron scripts.", ""),
        ("Replaced by 12 services, it will be easier to deploy.", ""),
        ("This replaces 200-line scripts.", ""),
        ("This replaces:\n- 2 cron scripts\n- 3 queues", ""),
        ("This replaces ADR 2 and 3 cron scripts.", "2"),
        ("This supersedes ADRs 2, 3 and 4.", "2 3 4"),
        ("This replaces #2.", "2"),
        ("This replaces [2](https://example.com/decisions/2).", "2"),
        ("This replaces 0002-cron.", "0002-cron"),
        ("This replaces [the old way](0002-cron.md).", "0002-cron.md"),
        ("\n\nSupersedes: 2, 3", "2 3"),
    ],
)
def test_a_number_in_prose_names_a_record_only_if_it_is_marked_as_one(sentence, supersedes):
    adr = adrs.parse(nygard("5. Scheduling", "Accepted", f"We use Celery. {sentence}"), "0005-celery.md")
    assert (adr.status, " ".join(adr.supersedes), adr.superseded_by) == ("accepted", supersedes, ())
