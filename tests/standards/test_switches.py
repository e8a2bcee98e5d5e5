"""Switching one rule off, and on again."""

from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest

from lorewell import DeniedError, InputError, NotFoundError
from lorewell.core import builtin
from tests.standards.forbidding import DOCUMENT, forbid, review

BOTH = "forbidden(a)\nbanned(b)"


def switch(kb, rule_id, active):
    return kb.call("tag", id=f".standard/{rule_id}", tags={"active": active})


def broken(kb, code=BOTH):
    return [comment["rule"] for comment in review(kb, code, "a.py")["comments"]]


def off(kb):
    listed = kb.call("get_standards")
    assert all(rule["active"] for rule in listed["standards"])
    assert not any(rule["active"] for rule in listed["switched_off"])
    return [rule["rule_id"] for rule in listed["switched_off"]]


def test_one_rule_of_a_file_stays_off_through_edits_until_it_is_switched_on(kb, write):
    kb.add(write({"code.md": DOCUMENT}, "standards"))
    assert switch(kb, "NO-1", False)["mutations"][0]["tags"] == {"active": "false"}
    assert (broken(kb), off(kb), kb.get(".standard/NO-1")["tags"]["active"]) == (["NO-2"], ["NO-1"], "false")

    Path("standards/code.md").rename("standards/calls.md")
    kb.add("standards")
    kb.add(write({"calls.md": DOCUMENT.replace("Never call forbidden", "Do without it")}, "standards"))
    assert (broken(kb), kb.get(".standard/NO-1")["title"]) == (["NO-2"], "Do without it")
    switch(kb, "NO-1", True)
    assert (broken(kb), off(kb)) == (["NO-1", "NO-2"], [])


def test_a_rule_without_a_number_is_switched_from_the_command_line(kb, cli):
    kb.put("## Rotate keys\nEvery quarter.\n\n## Names\nSpell them out.", title="Handbook", tags={"kind": "standards"})
    assert cli("tag", ".standard/handbook/names", "active=false").stdout == "active=false\n"
    assert off(kb) == ["handbook/names"]
    cli("tag", ".standard/handbook/names", "active=")
    assert off(kb) == []


def test_a_projects_rule_goes_off_for_that_project_alone(connect):
    shop = connect(project="shop")
    blog = connect(project="blog")
    own_version = "\n## CODE-003: No debugger\n```check python\npattern: breakpoint()\n```\n"
    shop.put(DOCUMENT + own_version, id="shop-rules", tags={"kind": "standards"})
    blog.put(DOCUMENT, id="blog-rules", tags={"kind": "standards"})
    switch(shop, "NO-1", False)
    switch(shop, "CODE-003", False)
    code = BOTH + "\nbreakpoint()"
    assert (broken(shop, code), broken(blog, code)) == (["NO-2"], ["NO-1", "NO-2", "CODE-003"])
    switch(connect(), "NO-2", False)
    assert (off(shop), off(blog)) == (["CODE-003", "NO-1", "NO-2"], ["NO-2"])


def test_a_decisions_rule_is_switched_and_stays_listed(kb):
    check = "```check python\npattern: forbidden($$$)\n```"
    id = kb.call("record_decision", topic="Calls", decision="Never that one", check=check)["id"]
    switch(kb, id, False)
    assert (broken(kb), off(kb)) == ([], [id])
    switch(kb, id, True)
    assert broken(kb) == [id]


def test_the_rules_of_a_document_that_is_off_are_listed_and_come_back_one_at_a_time(kb):
    forbid(kb).call("tag", id="forbidding", tags={"active": False})
    assert off(kb) == ["NO-1", "NO-2"]
    switch(kb, "NO-2", True)
    assert (broken(kb), off(kb)) == (["NO-2"], ["NO-1"])


def upgrade(monkeypatch, id):
    starter = builtin.items()[id]
    monkeypatch.setitem(builtin.items(), id, replace(starter, content=starter.content.replace("breakpoint", "halt")))


@pytest.mark.parametrize("operation", ["tag", "put"])
def test_a_starter_rule_that_was_switched_follows_an_upgrade(kb, monkeypatch, operation):
    kb.call(operation, id=".standard/CODE-003", tags={"active": False})
    assert (broken(kb, "breakpoint()"), off(kb)) == ([], ["CODE-003"])
    switch(kb, "CODE-003", True)
    upgrade(monkeypatch, ".standard/CODE-003")
    assert (broken(kb, "halt()"), "halt" in kb.get(".standard/CODE-003")["content"]) == (["CODE-003"], True)


def test_a_copy_that_an_earlier_release_made_follows_an_upgrade(kb, monkeypatch):
    copy = kb.get(".standard/CODE-003")["content"]
    kb.put(copy, id=".standard/CODE-003", tags={"active": True})
    digests = f'{{"CODE-003": ["{sha256(copy.encode()).hexdigest()[:16]}"]}}'
    read = builtin.read
    monkeypatch.setattr(builtin, "read", lambda name: digests if name == "copied_rules.json" else read(name))
    upgrade(monkeypatch, ".standard/CODE-003")
    assert broken(kb, "halt()") == ["CODE-003"]


def test_a_switch_is_refused_to_other_roles_and_for_a_rule_that_is_not_there(kb, connect):
    forbid(kb)
    with pytest.raises(DeniedError):
        switch(connect(role="documenter"), "NO-1", False)
    with pytest.raises(NotFoundError, match="no rule 'NO-9'"):
        kb.call("tag", items=[".standard/NO-1", ".standard/NO-9"], tags={"active": False})
    with pytest.raises(InputError, match="only the tag active"):
        kb.call("tag", id=".standard/NO-1", tags={"topic": "calls"})
    assert off(kb) == []


def test_the_command_line_shows_a_documents_rule_without_a_warning(cli, write):
    cli("add", write({"code.md": DOCUMENT}, "standards"))
    shown = cli("get", ".standard/NO-1")
    assert ("as in its document" in shown.stdout, shown.stderr) == (True, "")
