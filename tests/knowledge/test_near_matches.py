"""Errors that are the same but for a name from the user's own code."""

import pytest

from lorewell.knowledge.near_matches import difference

RUST = """   Compiling shop v0.1.0 (/home/dev/shop)
error[E0382]: borrow of moved value: `{name}`
 --> src/main.rs:5:19
  |
3 |  let {name} = {value};
  |      ------ move occurs because `{name}` has type `{type}`, which does not implement the `Copy` trait
4 |  {use};
  |       ------ value moved here
5 |  println!("{{:?}}", {name});
  |                   ^^^^^^ value borrowed here after move

error: could not compile `shop` (bin "shop") due to 1 previous error"""
MOVED_ORDERS = RUST.format(name="orders", value="vec![1]", type="Vec<i32>", use="ship(orders)")
MOVED_TITLE = RUST.format(name="title", value="String::new()", type="String", use="let page = Page::new(title, body)")
TRACEBACK = 'Traceback (most recent call last):\n  File "app.py", line 3, in load\n    run()\n'


@pytest.mark.parametrize(
    "template",
    [
        'ERROR:  relation "@" does not exist\nLINE 1: select * from @ where id = 1\n                      ^',
        TRACEBACK + 'psycopg.errors.UndefinedColumn: column "@" of relation "items" does not exist',
        "ERROR:  column @ does not exist",
        "ERROR 1054 (42S22) at line 1: Unknown column '@' in 'field list'",
        "ERROR 1146 (42S02): Table '@' doesn't exist",
        "Parse error: no such table: @",
        TRACEBACK + "sqlalchemy.exc.OperationalError: (sqlite3.OperationalError) no such column: @\n[SQL: SELECT @]",
        TRACEBACK + "NameError: name '@' is not defined. Did you mean: 'other_@'?",
        TRACEBACK + "AttributeError: 'NoneType' object has no attribute '@'",
        TRACEBACK + "TypeError: Cart.add() got an unexpected keyword argument '@'",
        TRACEBACK + "KeyError: '@'",
        "ReferenceError: @ is not defined\n    at load (/app/a.js:1:25)",
        "TypeError: Cannot read properties of undefined (reading '@')",
        "src/a.ts(3,7): error TS2339: Property '@' does not exist on type 'Cart'.",
        "# shop\n./main.go:8:2: undefined: @",
        "./main.go:8:2: declared and not used: @",
        "./main.go:9:4: c.@ undefined (type Cart has no field or method @)",
        "A.java:3: error: cannot find symbol\n return @;\n        ^\n  symbol:   variable @\n  location: class A",
        "a.c: In function ‘main’:\na.c:2:9: error: ‘@’ undeclared (first use in this function)\n    2 |  return @;",
        "ERROR:  function @(integer) does not exist",
    ],
)
def test_only_a_name_differs(template):
    said = difference(template.replace("@", "users"), template.replace("@", "orders"))
    assert said.endswith("`users` here, `orders` in the recorded error")


@pytest.mark.parametrize(
    ("template", "first", "second"),
    [
        ("ModuleNotFoundError: No module named '@'", "yaml", "numpy"),
        ("Error: Cannot find module '@'", "./config", "./routes"),
        ("src/a.ts(1,1): error TS2307: Cannot find module '@' or its type declarations.", "react", "lodash"),
        ("src/a.ts(1,1): error TS2304: Cannot find name '@'.", "describe", "orders"),
        ("ReferenceError: @ is not defined", "window", "orders"),
        ("AttributeError: '@' object has no attribute 'total'", "NoneType", "Invoice"),
        ("AttributeError: @", "'DataFrame' object has no attribute 'append'", "'Cart' object has no attribute 'total'"),
        ('ERROR:  syntax error at or near "@"', "FROM", "user"),
        ('ERROR:  extension "@" does not exist', "vector", "postgis"),
        ('ERROR:  @ "orders" does not exist', "relation", "database"),
        ('ERROR:  relation "orders" @', "does not exist", "already exists"),
        ("error: command '@' not found", "gcc", "cmake"),
        ("a.c:3:2: error: expected ‘@’ before ‘return’", ";", ")"),
        ("error[E0277]: `Cart` doesn't implement `@`", "Debug", "Display"),
        ("error[E0308]: mismatched types\n --> a.rs:2:9\n  |  ^^^ expected `@`, found `&str`", "i32", "u64"),
        ("A.java:3: error: cannot find symbol\n a;\n ^\n  symbol:   @", "variable orders", "class Orders"),
        ("a.c:(.text+0x5): undefined reference to `@'\ncollect2: error: ld returned 1", "pthread_create", "SSL_new"),
        ("ld.lld: error: undefined symbol: @\nclang-15: error: linker command failed", "pthread_create", "SSL_new"),
        ("TypeError: @() takes 0 positional arguments but 1 was given", "load", "dump"),
        (
            "TypeError: @'",
            "Client.__init__() got an unexpected keyword argument 'proxies",
            "Retry.__init__() got an unexpected keyword argument 'method_whitelist",
        ),
        ("TypeError: __init__() got an unexpected keyword argument '@'", "proxies", "method_whitelist"),
        ("a.c:3:2: error: too few arguments to function ‘@’", "fopen", "total"),
        ("ERROR:  function @() does not exist", "uuid_generate_v4", "calc_tax"),
        ('ERROR:  type "@" does not exist', "citext", "mood"),
        ("NameError: name '@' is not defined", "os", "orders"),
        ("NameError: name '@' is not defined", "np", "orders"),
        ("./main.go:8:2: undefined: @", "fmt", "orders"),
        ("AttributeError: 'DataFrame' object has no attribute '@'", "append", "iteritems"),
        ("KeyError: '@'", "DATABASE_URL", "total"),
        ('The server said "@"', "invalid_grant", "invalid_client"),
    ],
)
def test_what_an_error_is_about_is_no_mere_name(template, first, second):
    assert difference(template.replace("@", first), template.replace("@", second)) == ""


def test_a_table_may_have_the_name_of_a_standard_module():
    said = difference('relation "queue" does not exist', 'relation "token" does not exist')
    assert said == "`queue` here, `token` in the recorded error"


def test_search_error_marks_a_near_match_and_ranks_it_below_the_same_error(either):
    errors = {
        'relation "orders" does not exist': "Run the migrations",
        'relation "orders" already exists': "Drop it first",
        MOVED_ORDERS: "Borrow it",
    }
    for message, solution in errors.items():
        either.call("record_error_solution", error_message=message, solution=solution)

    def best(message):
        reply = either.call("search_error", error_message=message)
        first = reply["results"][0]
        assert [other["near_match"] for other in reply["results"][1:] if other["solution"] == "Drop it first"] != [True]
        return reply["seen_before"], first["solution"], first["near_match"], first["differs"]

    users = 'relation "users" does not exist'
    assert best(users) == (False, "Run the migrations", True, "`users` here, `orders` in the recorded error")
    assert best(MOVED_TITLE) == (False, "Borrow it", True, "`title` here, `orders` in the recorded error")
    either.call("record_error_solution", error_message=users, solution="Set the search path")
    assert best(users) == (True, "Set the search path", False, "")


def test_a_captured_solution_ranks_lower_until_it_is_recorded_on_purpose(kb):
    def record(solution):
        return kb.call("record_error_solution", error_message="Redis timed out", solution=solution)["id"]

    def found():
        results = kb.call("search_error", error_message="Redis timed out")["results"]
        return [(result["solution"], result["captured"]) for result in results]

    record("Retry")
    record("Restart it")
    kb.call("tag", id=record("Restart it"), tags={"captured": "codex"})
    assert found() == [("Retry", False), ("Restart it", True)]
    record("Restart it")
    assert found() == [("Restart it", False), ("Retry", False)]


def test_a_captured_decision_ranks_lower_until_it_is_recorded_on_purpose(kb):
    def record(decision):
        return kb.call("record_decision", topic="Session storage", decision=decision)["id"]

    def found():
        decisions = kb.call("check_decision", topic="session storage")["decisions"]
        return [(decision["decision"], decision["captured"]) for decision in decisions]

    record("Cookies")
    kb.call("tag", id=record("Session storage is Redis"), tags={"captured": "codex"})
    assert found() == [("Cookies", False), ("Session storage is Redis", True)]
    record("Session storage is Redis")
    assert ("Session storage is Redis", False) in found()
