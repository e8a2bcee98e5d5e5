import re
import textwrap

import pytest

from lorewell import InputError

NO_BREAK = "\xa0"
FLOW = """\
# Greets.
match: sequence
rules:
  - when: "params.mode == 'deep'"
    return:
      status: done
      with:
        who: "{params.who}"
        tags: {topic: [soil, "seeds"], count: 2}
        text: |
          First
          second
"""
DATA = {"who": "all", "tags": {"topic": ["soil", "seeds"], "count": 2}, "text": "First\nsecond\n"}


def indented_with(unit, width):
    return re.sub(f"(?m)^(?: {{{width}}})+", lambda spaces: unit * (len(spaces[0]) // width), FLOW)


PASTES = {
    "fence": f"```yaml\n{FLOW}```\n",
    "fence with words": f"Here's the flow:\n\n```\n{FLOW}```\n\nNote: it needs a mode.",
    "tildes": f"Try this:\n~~~ yml\n{FLOW}~~~\n",
    "fence in a list": "1. Save it:\n\n" + textwrap.indent(f"```yaml\n{FLOW}```\n", "   "),
    "fence and a command": f"```yaml\n{FLOW}```\nRun it:\n```sh\nlorewell flow greet\n```\n",
    "no closing fence": f"```yaml\n{FLOW}",
    "no opening fence": f"{FLOW}```\n",
    "a chat's labels": f"yaml\nCopy code\n{FLOW}",
    "no-break spaces": FLOW.replace(" ", NO_BREAK),
    "every other space": indented_with(f"{NO_BREAK} ", 2),
    "wide spaces": indented_with("\u2003\u202f", 2),
    "zero-width marks": re.sub("(?m)^(?=.)", "\u200b", FLOW).replace("done", "do\u200bne\u2060"),
    "tabs of two": indented_with("\t", 2),
    "tabs of four": indented_with("\t", 4),
    "CR": FLOW.replace("\n", "\r"),
    "byte order mark": f"\ufeff{FLOW}",
    "indented": textwrap.indent(f"---\n{FLOW}", "    "),
    "curly quotes": re.sub('"(.*?)"', "\u201c\\1\u201d", FLOW).replace("'deep'", "\u2018deep\u2019"),
    "keep's front matter": f"---\ntags:\n  category: system\n---\n{FLOW}",
    "all at once": f"\ufeffSo:\n```yaml\n{FLOW.replace(' ', NO_BREAK)}```\n".replace("\n", "\r\n"),
}


def run(kb, **flow):
    return kb.call("run_flow", params={"mode": "deep", "who": "all"}, **flow)["data"]


def test_a_pasted_flow_runs_as_the_typed_one(kb):
    assert {name: run(kb, yaml=text) for name, text in PASTES.items()} == dict.fromkeys(PASTES, DATA)


def test_every_door_takes_a_pasted_flow(kb, cli, write):
    pasted = PASTES["all at once"]
    assert kb.call("check_flow", id=".state/greet", yaml=pasted)["error"] is None
    kb.put(PASTES["indented"], id=".state/greet")
    kb.put(pasted, id=".state/greet")
    assert run(kb, state="greet") == DATA
    kb.put(f"```\norder:{NO_BREAK}before\nrules:\n\t- return: {{with: {{first: 1}}}}\n```", id=".state/greet/early")
    assert run(kb, state="greet") == {"first": 1}
    printed = cli("flow", "--file", "-", "-p", "mode=deep", "-p", "who=all", input=pasted.encode("utf-16"))
    assert '"who": "all"' in printed.stdout


def test_meta_docs_and_agents_may_be_pasted(kb):
    kb.put(f"```yaml\n-{NO_BREAK}id: all\n{NO_BREAK} do: list_items\n```", id=".meta/everything")
    kb.put("One", id="one")
    kb.put("Two", id="two")
    assert kb.call("resolve_meta", item_id="one")["sections"]["everything"][0]["id"] == "two"
    kb.put(f"```yaml\nextends:{NO_BREAK}mini\ntools:\n\t- \u201cfind\u201d\n```", id=".agent/scout")
    agents = {agent["name"]: agent for agent in kb.call("list_agents")["agents"]}
    assert agents["scout"]["tools"] == ["find"]


@pytest.mark.parametrize("space", [" ", NO_BREAK], ids=["typed", "pasted"])
def test_what_is_inside_a_value_stays(kb, space):
    lines = [
        "- when: \"'a\xa0b' != 'a b'\"",
        "  return:",
        "    with:",
        '      quoted: "\xa010\xa0kg\t\u200b\u201cnet\u201d"',
        "      plain: Note:\xa0bed\xa0#4 is \u201cdone\u201d",
        "      speech: \u201cYes\u201d, then \u201cno\u201d",
        "      wrapped: It said",
        "        \u201cstop\u201d",
        "      block: |",
        "        ```make",
        "        \tall:\xa0\u2018x\u2019",
        "        ```",
    ]
    text = "\n".join(re.sub("^ +", lambda indent: space * len(indent[0]), line) for line in lines) + "\n"
    assert (
        run(kb, yaml=text)
        == run(kb, yaml=f"```yaml\n{text}```")
        == {
            "quoted": "\xa010\xa0kg\t\u200b\u201cnet\u201d",
            "plain": "Note:\xa0bed\xa0#4 is \u201cdone\u201d",
            "speech": "\u201cYes\u201d, then \u201cno\u201d",
            "wrapped": "It said \u201cstop\u201d",
            "block": "```make\n\tall:\xa0\u2018x\u2019\n```\n",
        }
    )


def test_a_block_may_start_with_a_wide_space(kb):
    assert run(kb, yaml="- return:\n    with:\n      text: |-\n        \u3000春\n        夏") == {
        "text": "\u3000春\n夏"
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Words\n\n```yaml\n- do: fnid\n```", "line 4: There is no operation 'fnid'"),
        ("```\n- return: done\n```\nor\n```\n- return: error\n```", "code fences on lines 1 and 5"),
        ("match: all\n```yaml\nrules: []\n```", "Line 1 looks like YAML, but is outside the code fence on line 2"),
        ("- return: done\n```\nGood luck", "code fence on line 2 has no partner"),
        ("- do: stats\n  with:\n\ton_error: continue\n", "line 3: It is indented with a tab"),
        ("match: all\n    rules: []\n", "Line 1 may have lost its indentation"),
        ("rules:\n  \u2013 do: stats\n", "line 2: .* starts with an en dash"),
        ("\u2013 id: a\n  do: stats\n", "Line 1 has an en dash"),
        ("- when: params.a == \u2018b\n  return: done", "line 1: .* a curly quote"),
        ('- do: find\n  with: {query: "a\u201d}\n', "Line 2 has a curly quote"),
        ("- do: put\n  with:\n    content: |\n      ```\n      - return: done\n      ```\n bad", "YAML: .* line 7"),
    ],
)
def test_a_paste_that_is_unclear_is_refused_with_its_cause_and_line(kb, text, message):
    with pytest.raises(InputError, match=message):
        kb.put(text, id=".state/mine")


def test_no_break_spaces_in_a_typed_value_start_no_comment_and_no_mapping(kb):
    text = "- return:\n    with:\n      count: 5\xa0# of them\n      notes:\n        - Note\xa0:\xa0x\n"
    assert run(kb, yaml=text) == {"count": "5\xa0# of them", "notes": ["Note\xa0:\xa0x"]}
    assert run(kb, yaml="- return:\n    with:\n      word:\xa0five\xa0#\xa0of\xa0them\n") == {"word": "five"}


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("```yaml\n- return:\n    status: done\n    with:\n      topic: api```", "fence on line 5 has code before it"),
        ("```- id: a\n  return: done\n```", "fence on line 1 has code beside it"),
        ("> - id: a\n>   return: done\n", "Each line starts with >"),
    ],
)
def test_a_fence_or_a_quotes_marks_on_a_line_of_yaml_are_named(kb, pasted, cause):
    with pytest.raises(InputError, match=cause):
        kb.call("run_flow", yaml=pasted)


def test_a_value_gets_plain_spaces_if_the_page_left_no_plain_one(kb):
    pasted = "- return: {status: done, with: {topic: rate limits}}".replace(" ", NO_BREAK)
    assert kb.call("run_flow", yaml=pasted)["data"] == {"topic": "rate limits"}
