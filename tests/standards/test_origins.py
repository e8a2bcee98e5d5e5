"""Where each rule is written, which says how it can be edited."""

CHECK = "```check python\npattern: import requests\n```"
STARTER = ".standard/CODE-002"


def rules(kb):
    listed = kb.call("get_standards")
    return {rule["rule_id"]: rule for rule in listed["standards"] + listed["switched_off"]}


def test_a_rule_says_what_kind_of_place_it_is_written_in(kb, write):
    kb.add(write({"standards/shop.md": "## SHOP-001: Be kind\n\nAlways.\n"}))
    kb.put("## SHOP-002: Be brief\n\nAlways.\n", tags={"kind": "standards"})
    decision = kb.call("record_decision", topic="HTTP", decision="Use httpx", check=CHECK)["id"]
    origins = [rules(kb)[id]["origin"] for id in ("SHOP-001", "SHOP-002", decision, "SEC-001")]
    assert origins == ["file", "item", "decision", "starter"]


def test_emptying_an_edited_starter_rule_resets_it_and_keeps_its_switch_and_history(kb):
    kb.call("tag", id=STARTER, tags={"active": False})
    assert rules(kb)["CODE-002"]["origin"] == "starter"
    kb.put("# CODE-002: Ours\n\nNever.", id=STARTER)
    assert rules(kb)["CODE-002"]["origin"] == "edited_starter"
    kb.put("", id=STARTER, title="CODE-002")
    reset = rules(kb)["CODE-002"]
    assert (reset["origin"], reset["rule_title"], reset["active"]) == ("starter", "No Mutable Defaults", False)
    assert kb.get(STARTER + "@V{1}")["content"] == "# CODE-002: Ours\n\nNever."
