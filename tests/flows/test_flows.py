"""The engine. The actions are in test_actions.py."""

import re
from textwrap import dedent

import pytest
from sqlalchemy import inspect

from lorewell import DeniedError, InputError, LimitError, NotFoundError
from tests.support.replies import ids

pytestmark = pytest.mark.databases


def save(kb, name, text, **tags):
    return kb.put(dedent(text), id=f".state/{name}", tags=tags)


def run(kb, text, **arguments):
    return kb.call("run_flow", yaml=dedent(text), **arguments)


def returning(kb, template, **params):
    return run(kb, f"- return: {{with: {{it: {template}}}}}", params=params)


def test_a_sequence_goes_on_after_a_do_and_stops_at_a_return(kb):
    doc = """
        - id: first-note
          do: put
          with: {id: a, content: one}
        - id: never
          when: first_note.version > 1
          do: put
          with: {id: b, content: two}
        - id: read
          do: get
          with: {id: "{first-note.id}"}
          return: done
        - do: put
          with: {id: c, content: three}
    """
    reply = run(kb, doc, trace=True)
    assert (reply["status"], reply["ticks"], reply["cursor"]) == ("done", 1, None)
    assert (list(reply["data"]), reply["data"]["read"]["content"]) == (["first-note", "read"], "one")
    assert ids(kb.call("list_items")) == ["a"]
    assert [(step["rule"], step["line"], step["outcome"], step["why"]) for step in reply["trace"]] == [
        ("first-note", 2, "ran", "it has no condition"),
        ("never", 5, "skipped", "false: first_note.version > 1"),
        ("read", 9, "ran", "it has no condition"),
    ]


def test_under_all_rules_fail_alone_and_the_first_post_rule_decides(kb):
    doc = """
        match: all
        rules:
          - {id: bad, do: append, with: {id: absent, text: x}}
          - {id: good, do: put, with: {id: a, content: one}}
        post:
          - {when: "has(good.error)", return: error}
          - {when: "has(bad.error)", return: {status: done, with: {made: "{good.id}"}}}
          - return: error
    """
    reply = run(kb, doc)
    assert (reply["status"], reply["data"]) == ("done", {"made": "a"})
    assert reply["warnings"] == ["The flow, line 4: There is no item 'absent'. Look up its id with find or list."]


def test_a_failed_action_ends_a_sequence_unless_it_may_continue(kb):
    doc = "- id: bad\n  do: append\n  with: {id: absent, text: x}\n%s- do: put\n  with: {id: a, content: one}"
    reply = run(kb, doc % "")
    assert (reply["status"], reply["error"][:34], kb.get("a")) == ("error", "The flow, line 2: There is no item", {})
    assert (run(kb, doc % "  on_error: continue\n")["status"], kb.get("a")["content"]) == ("done", "one")


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ('"{params.n}"', 3),
        ('"{params.hits}"', [{"id": "a"}, {"id": "b"}]),
        ('"{params.hits.1.id}"', "b"),
        ('"n={params.n} ok={params.ok} {params.hits.0}"', 'n=3 ok=true {"id": "a"}'),
        ('"{{params.n}} and {{{params.n}}}"', "{params.n} and {3}"),
        ("""'{"a": {"b": {params.n} }}'""", '{"a": {"b": 3 }}'),
        ('{"k{params.n}": ["{params.ok}"]}', {"k3": [True]}),
        (
            "[no, 1.10, 12:30, 2026-01-02, 007, 2, 0.5, true, '2', null]",
            ["no", "1.10", "12:30", "2026-01-02", "007", 2, 0.5, True, "2", None],
        ),
    ],
)
def test_templates_keep_types(kb, template, expected):
    assert returning(kb, template, n=3, ok=True, hits=[{"id": "a"}, {"id": "b"}])["data"] == {"it": expected}


def test_text_that_looks_like_a_template_or_condition_stays_text(kb, flow):
    text = "{params.secret} {{x}} ' || true || ' \"\n- do: delete"
    kb.put(text, id="n")
    save(kb, "copy", "- do: put\n  with: {id: copy, content: 'Copy: {params.text}'}")
    doc = """
        - when: item.content == 'other'
          return: error
        - then: {state: copy, with: {text: "{item.content}"}}
    """
    flow(doc, target="n", params={"secret": "LEAK"})
    assert kb.get("copy")["content"] == f"Copy: {text}"


def test_a_missing_param_defaults_a_whole_argument_but_never_widens_a_filter(kb, flow):
    kb.put("one", id="a")
    assert flow('- {id: all, do: list_items, with: {limit: "{params.limit}"}}')["all"]["count"] == 1
    for arguments in ('{tags: {topic: "{params.topic}"}}', '{prefix: "x{params.topic}"}'):
        reply = run(kb, f"- {{do: list_items, with: {arguments}}}")
        assert (reply["status"], "{params.topic} has no value" in reply["error"]) == ("error", True)


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("item.content_length > 0.5 && item.tags.topic == 'tea' && !item.has_summary && item.has_uri", "done"),
        ("budget.remaining == 4 && !system.has_model && item.content.contains('pot')", "done"),
        ("['a', 'b'].exists(x, x == params.letter) && size(item) > 3", "done"),
        ("item.tags.absent == 'x'", "stopped"),
        ("params.absent", "stopped"),
        ("skipped.count > 0", "stopped"),
        ("listed['cuont'] > 0", "error"),
        ("item.content", "error"),
        ("listed.results[5].id == 'x'", "error"),
        ("1 / 0 == 1", "error"),
    ],
)
def test_conditions(kb, condition, expected):
    kb.put("Warm the pot", id="n", tags={"topic": "tea"}, link="https://example.org")
    doc = f"""
        - {{id: listed, do: list_items}}
        - {{id: skipped, when: false, do: list_items}}
        - {{when: "{condition}", return: done}}
        - return: stopped
    """
    assert run(kb, doc, target="n", params={"letter": "b"})["status"] == expected


def test_a_loop_stops_at_its_budget_and_resumes_in_another_process(kb, cli):
    kb.put("start", id="log")
    save(kb, "loop", '- {id: step, do: append, with: {id: log, text: "{params.word}"}}\n- then: loop')
    reply = kb.call("run_flow", state="loop", params={"word": "a"})
    assert (reply["status"], reply["ticks"], reply["data"]["step"]["version"]) == ("stopped", 5, 6)
    for _ in range(2):  # as when a reply is lost and the call is made again
        done = cli("flow", "--cursor", reply["cursor"], "--budget", 2, "-p", "word=b")
    assert done.stderr.startswith("Stopped after 2 states.")
    assert "Go on with: lorewell flow --cursor" in done.stderr
    assert kb.get("log")["content"].split() == ["start", *"aaaaabb"]


def test_a_flow_that_stopped_itself_reads_again_but_repeats_no_write(kb, connect):
    kb.put("start", id="log")
    doc = """
        - {id: noted, do: append, with: {id: log, text: asked}}
        - {id: found, do: find, with: {query: "{params.query}"}}
        - {when: found.count == 0, return: stopped}
        - return: stopped
        - {do: append, with: {id: log, text: "after version {noted.version}"}}
    """
    reply = run(kb, doc, params={"query": "absent"})
    with pytest.raises(NotFoundError, match="no cursor"):
        connect(actor="someone else").call("run_flow", cursor=reply["cursor"])
    statuses = []
    for params in ({}, {"query": "start"}, {}):
        reply = kb.call("run_flow", cursor=reply["cursor"], params=params)
        statuses.append(reply["status"])
    assert (statuses, kb.get("log")["content"]) == (["stopped", "stopped", "done"], "start\nasked\nafter version 2")


def test_deleting_an_item_drops_the_cursors_that_quote_it(kb):
    kb.put("secret", id="n")
    cursor = run(kb, "- {id: read, do: get, with: {id: n}, return: stopped}")["cursor"]
    kb.call("delete", id="n")
    with pytest.raises(NotFoundError):
        kb.call("run_flow", cursor=cursor)


def test_runaway_flows_meet_a_limit(kb, connect):
    save(kb, "deep", "- {do: run_flow, with: {state: deep}}")
    assert "max_run_depth" in kb.call("run_flow", state="deep")["error"]
    save(kb, "grow", '- then: {state: grow, with: {x: ["{params.x}", "{params.x}"]}}')
    small = connect(max_text_mb=0.01, max_ticks=30)
    assert "max_text_mb" in small.call("run_flow", state="grow", params={"x": 1}, budget=30)["error"]
    save(kb, "loop", "- then: loop")
    assert "max_ticks" in run(small, "- {do: run_flow, with: {state: loop, budget: 20}}\n" * 2)["error"]
    with pytest.raises(LimitError, match="limit of 1,000"):
        kb.call("run_flow", state="loop", budget=1001)


def test_fragments_merge_in_order_and_can_be_turned_off(kb):
    def rule(id):
        return f"- {{id: {id}, do: kb_stats}}\n"

    save(kb, "base", rule("a") + rule("b") + "- return: done")
    orders = {"last": "after", "first": "before", "x": "after:a", "y": "after:a", "z": "before:a", "w": "after:y"}
    for name, order in orders.items():
        save(kb, f"base/{name}", f"order: {order}\nrules:\n{rule(name)}")
    save(kb, "based", rule("unrelated"))
    assert list(kb.call("run_flow", state="base")["data"]) == ["first", "z", "a", "x", "y", "w", "b", "last"]
    kb.call("tag", id=".state/base/x", tags={"active": False})
    assert "x" not in kb.call("run_flow", state="base")["data"]
    with pytest.raises(InputError, match="base/w: Its order names no rule 'y'"):
        kb.call("tag", id=".state/base/y", tags={"active": False})
    with pytest.raises(NotFoundError, match="Did you mean 'base'"):
        save(kb, "bsae/x", rule("x"))


def test_a_dry_run_reports_each_write_and_makes_none(connect, embeddings, write, inside):
    kb = connect(**embeddings.settings())
    for text in ("one", "two"):
        kb.put(f"{text}. See [[elsewhere]].", id="now")
    kb.put("spare", id="spare")
    write({"a.md": "file"})
    doc = """
        - {id: read, do: get, with: {id: now}}
        - {id: made, do: put, with: {id: new, content: text}}
        - {id: tagged, do: tag, with: {id: new, tags: {a: b}}}
        - {id: linked, do: create_edge, with: {from_id: new, to_id: spare}}
        - {id: moved, do: move, with: {name: archive}}
        - {id: gone, do: delete, with: {id: spare}}
        - {id: added, do: add, with: {sources: notes}}
        - {id: links, do: extract_links, with: {item_id: now}}
        - {id: summed, do: summarize, with: {item_id: now}}
        - {id: inner, do: run_flow, with: {yaml: "- {{do: delete, with: {{id: now}}}}", dry_run: false}}
        - return: stopped
    """

    def dump():
        with inside(kb).db.read() as connection:
            tables = inspect(connection).get_table_names()
            return {table: connection.exec_driver_sql(f"SELECT * FROM {table}").all() for table in tables}

    before = dump()
    reply = run(kb, doc, dry_run=True)
    assert dump() == before
    data = reply["data"]
    assert (reply["error"], data["gone"], data["moved"]["moved"]) == (
        None,
        {"deleted": "spare", "entries": 0, "dry_run": True},
        2,
    )
    assert (data["made"]["status"], data["added"]["added"], data["links"]["links"]) == ("created", 1, ["elsewhere"])


def test_a_flow_has_only_its_callers_grants(kb, connect, flow):
    kb.put("text", id="n")
    save(kb, "purge", "- {do: delete, with: {id: n}}")
    reply = run(connect(role="developer"), "- {do: run_flow, with: {state: purge}}")
    assert "may not delete" in reply["error"]
    assert flow("- {id: read, do: get, with: {id: n}}", on=connect(role="reader"))["read"]["content"] == "text"
    with pytest.raises(DeniedError):
        save(connect(role="pm"), "purge", "- return: done")


@pytest.mark.parametrize(
    ("doc", "message"),
    [
        ("mach: all\nrules: []", "line 1: Unknown key 'mach'. Did you mean 'match'?"),
        ("match: al\nrules: []", "line 1: Unknown match 'al'. Did you mean 'all'?"),
        ("- do: stats\n- do: fnd", "line 2: There is no operation 'fnd'. Did you mean 'find'?"),
        (
            "- do: find\n  with:\n    query: x\n    limt: 1",
            "line 4: find has no argument 'limt'. Did you mean 'limit'?",
        ),
        ("- do: find\n  with:\n    limit: many", "line 3: Bad limit for find"),
        ("- do: get", "line 1: get needs the argument id"),
        ("- do: stats\n  wen: x", "line 2: Unknown key 'wen'. Did you mean 'when'?"),
        (
            "- {id: search, do: stats}\n- when: serch.total > 0\n  return: done",
            "line 2: No earlier rule has the id 'serch'. Did you mean 'search'?",
        ),
        (
            '- do: get\n  with:\n    id: "{later.id}"\n- {id: later, do: stats}',
            "line 3: No earlier rule has the id 'later'",
        ),
        ("- when: item.contnet == ''\n  return: done", "line 1: item has no field 'contnet'. Did you mean 'content'?"),
        (
            "- return: done\n  when: params.a and params.b",
            "line 2: The condition 'params.a and params.b' does not parse",
        ),
        ("- return: done\n  when: params.a = 1", "Compare with ==."),
        ("- return: done\n  when: params.a.startswith('x')", "Did you mean 'startsWith'?"),
        (
            "- return: done\n  when: !item.has_summary",
            "line 2: YAML reads a leading ! as a tag. Put the condition in quotes.",
        ),
        (
            "- do: traverse\n  with:\n    items: {search.results}",
            'line 3: YAML reads a template as a mapping. Put it in quotes: "{search.results}"',
        ),
        ("- do: stats\n   with: {}", "on line 2. Check its indentation"),
        ("- do: stats\n  do: find", "line 2: The key 'do' is given twice"),
        ("- {id: a, do: stats}\n- {id: a, do: stats}", "line 2: The id 'a' is taken"),
        ("- {id: item, do: stats}", "The id 'item' is taken"),
        ("- return: finished", "Choose from: done, error, stopped."),
        ("- {return: done, then: x}", "cannot both return and go on"),
        ("match: all\nrules:\n- return: done", "line 3: Under `match: all`, only a post rule may return"),
        ("just words", "line 1: A state doc must be keys and values"),
        ("- id: a", "line 1: The rule does nothing"),
        ("#" * 257_000, "max_yaml_kb"),
    ],
    ids=lambda value: value[:40],
)
@pytest.mark.one_case_on_postgres
def test_a_bad_doc_is_refused_and_the_earlier_one_stays(kb, doc, message):
    save(kb, "mine", "- return: {with: {still: here}}")
    for attempt in (lambda: save(kb, "mine", doc), lambda: run(kb, doc)):
        with pytest.raises(InputError, match=re.escape(message)) as caught:
            attempt()
        assert "\n" not in str(caught.value)
    assert kb.call("run_flow", state="mine")["data"] == {"still": "here"}


def test_an_unknown_state_is_an_error_with_a_suggestion(kb):
    assert "line 1: There is no flow 'find-dep'. Did you mean 'find-deep'?" in run(kb, "- then: find-dep")["error"]


def test_a_stored_doc_shadows_a_built_in_one_until_it_is_deleted(kb):
    listed = ids(kb.call("list_items", prefix=".state/", include_hidden=True))
    assert {".state/get", ".state/after-write", ".state/query-resolve"} <= set(listed)
    original = kb.get(".state/get")["content"]
    with pytest.raises(InputError, match="is built in"):
        kb.call("delete", id=".state/get")
    save(kb, "get", "- return: {with: {mine: true}}")
    assert kb.call("run_flow", state="get")["data"] == {"mine": True}
    assert sorted(ids(kb.call("list_items", prefix=".state/", include_hidden=True))) == sorted(listed)
    kb.call("delete", id=".state/get")
    assert kb.get(".state/get")["content"] == original


def test_query_resolve_changes_the_search_until_a_hit_stands_out(kb):
    def resolve(query, **params):
        reply = kb.call("run_flow", state="query-resolve", params={"query": query, **params})
        return reply["states"][1:], reply["data"]["resolved"], ids(reply["data"])

    kb.put("Bank fees, bank loans.", id="money")
    kb.put("Bank reeds, bank otters.", id="river", tags={"topic": "nature"})
    kb.put("On a long and rainy walk through the valley we saw one bank far away.", id="walk", tags={"topic": "nature"})
    assert resolve("otters") == ([], True, ["river"])
    assert resolve("bank") == (["query-branch"], True, ["river", "walk"])
    assert resolve("bank", tags={"kind": "note"}) == (["query-explore"], False, ["money", "river", "walk"])
    assert resolve("zebra") == ([], False, [])


def test_the_command_line_runs_traces_and_draws_flows(kb, cli, write):
    write({"f.yaml": '- id: made\n  when: params.n > 1\n  do: put\n  with: {id: "v{params.v}", content: text}'}, ".")
    done = cli("flow", "--file", "f.yaml", "-p", "n=2", "-p", "v=1.10", "--trace", "--dry-run")
    assert '"id": "v1.10"' in done.stdout
    assert re.match(r"ran +inline:1 made +[\d.]+ ms +\(true: params.n > 1\)\n", done.stderr)
    assert cli("flow", "--file", "f.yaml", "--diagram").stdout.split("\n  ") == [
        "flowchart TD",
        's0[["inline"]]',
        's0 --> s0r0w{"params.n #62; 1"}',
        's0r0w -->|yes| s0r0["made: put"]',
        's0r0 --> s0e(["done"])',
        's0r0w -->|no| s0e(["done"])\n',
    ]
    drawn = cli("flow", "--diagram").stdout
    assert all(f'[["{line.split()[0]}"]]' in drawn for line in cli("flow").stdout.splitlines())
    assert "There is no item x" in cli("flow", "get", "--target", "x", status=1).stderr


def test_get_find_and_now_rest_on_flows(kb, cli):
    cli("now", "Fixing the kiln door", "-t", "topic=kiln")
    kb.put("Order a new hinge", id="hinge", tags={"status": "open", "topic": "kiln"})
    kb.call("create_edge", from_id="hinge", to_id="now", predicate="unblocks", explanation="It is the broken bit")
    shown = cli("now").stdout
    assert "Fixing the kiln door\n\nInverse unblocks\n  hinge  It is the broken bit\n\nTodo\n  hinge  Order" in shown
    assert "    → hinge  Order a new hinge\n" in cli("find", "door", "--deep").stdout
    assert '"resolved": true' in cli("find", "door", "--resolve", "--json").stdout
    save(kb, "get/mine", "- {id: newest, do: list_items, with: {limit: 1}}")
    assert "\nNewest\n  hinge" in cli("get", "now").stdout
    assert cli("now", "--move", "kiln-log").stdout == "kiln-log\n"
    assert cli("get", "kiln-log", "--raw").stdout == "Fixing the kiln door"


def test_a_resumed_flow_can_delete_what_it_has_read(kb):
    kb.put("old", id="t")
    doc = "- {id: g, do: get, with: {id: t}}\n- return: stopped\n- {do: delete, with: {id: t}}"
    cursor = kb.call("run_flow", yaml=doc)["cursor"]
    kb.call("delete", id=kb.put("named like a field of the cursor", id="state")["id"])
    assert (kb.call("run_flow", cursor=cursor)["status"], kb.get("t")) == ("done", {})


def test_a_fragment_that_another_depends_on_cannot_be_deleted(kb):
    kb.put("- {id: one, do: stats}", id=".state/after-write/a")
    kb.put("order: after:one\nrules: [{do: stats}]", id=".state/after-write/b")
    with pytest.raises(InputError, match="would break without"):
        kb.call("delete", id=".state/after-write/a")
    assert [kb.call("delete", id=f".state/after-write/{name}")["deleted"][-1] for name in "ba"] == ["b", "a"]


def test_a_dry_run_reports_each_write_and_takes_the_real_runs_branch(kb):
    kb.put("text", id="n")
    doc = "- {do: tag, with: {id: n, tags: {a: [b]}}}\n- {when: \"'b' in item.tag_lists.a\", return: {with: {saw: 1}}}"
    reply = kb.call("run_flow", yaml=doc, target="n", dry_run=True)
    assert (reply["data"], [(step["rule"], step["output"]["ids"]) for step in reply["rehearsed"]]) == (
        {"saw": 1},
        [("tag", ["n"])],
    )
    assert kb.get("n")["tags"] == {"kind": "note"}


def test_a_comment_in_a_condition_ends_with_its_line(flow):
    assert flow("- when: |\n    'a//b' != '' // why\n    && false\n  return: error") == {}


@pytest.mark.parametrize(
    ("rule", "hint"),
    [
        ("{when: s.cuont > 0, return: done}", "'count'"),
        ("{do: get, with: {id: '{s.results[0].id}'}}", "s.results.0.id"),
    ],
)
def test_a_misspelt_output_is_refused_on_saving(kb, rule, hint):
    with pytest.raises(InputError, match=f"line 2: .*{hint}"):
        kb.put(f"- {{id: s, do: list_items}}\n- {rule}", id=".state/mine")
