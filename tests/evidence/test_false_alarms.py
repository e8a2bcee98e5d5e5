"""Edits around a cited function that must not mark it, and small ones inside it that must."""

from dataclasses import replace

import pytest

from lorewell.evidence.shapes import Shapes

pytestmark = pytest.mark.databases

PROPERTY = """class Client:
    @property
    def timeout(self):
        return self._timeout

    def send(self):
        return 1

    @timeout.setter
    def timeout(self, seconds):
        self._timeout = seconds
"""
CLOSE = "class Pool:\n    def close(self):\n        self.drain(wait=True)\n        self.open = False\n"


def states(kb):
    return {each["evidence"]: each["state"] for each in kb.call("list_evidence", id="n")["results"]}


def test_what_stands_between_two_definitions_of_a_name_is_no_part_of_them(kb, change):
    change({"m.py": PROPERTY})
    kb.put("It holds.", id="n", evidence="Client.timeout")
    change({"m.py": PROPERTY.replace("return 1", "return 2")})
    assert states(kb) == {"m.py::Client.timeout": "fresh"}
    change({"m.py": PROPERTY.replace("= seconds", "= seconds * 2")})
    assert states(kb) == {"m.py::Client.timeout": "changed"}
    assert "send" not in kb.get("n")["stale"][0]["diff"]
    kb.call("confirm", id="n")
    change({"m.py": PROPERTY.replace("= seconds", "= seconds * 2").replace("return 1", "return 3")})
    assert states(kb) == {"m.py::Client.timeout": "fresh"}


def as_stored_earlier(kb, **fields):
    store = kb._context.store
    (citation,) = store.citations.of(store.items.require("n"))
    with store.transaction():
        store.citations.exchange([citation], [replace(citation, **fields)])


def test_a_citation_that_took_in_what_stands_between_stays_fresh(kb, change):
    change({"m.py": PROPERTY})
    kb.put("It holds.", id="n", evidence="Client.timeout")
    all_lines = PROPERTY.partition("\n")[2].rstrip()
    as_stored_earlier(kb, text=all_lines, shape=Shapes(PROPERTY, "python").of(1, 11))
    change({"m.py": PROPERTY.replace("return 1", "return 2")})
    assert states(kb) == {"m.py::Client.timeout": "fresh"}


@pytest.mark.parametrize("evidence", ["m.py::Pool.close", "m.py:3-4", "m.py"])
@pytest.mark.parametrize(
    ("files", "state"),
    [
        ({"m.py": CLOSE.replace("(wait=True)", "( wait=True, )")}, "fresh"),
        ({"m.py": None, "z.py": "# Moved.\n" + CLOSE.replace("(wait=True)", "( wait=True, )")}, "fresh"),
        ({"m.py": CLOSE.replace("True", "False")}, "changed"),
    ],
    ids=["reformatted", "moved", "edited"],
)
@pytest.mark.one_case_on_postgres
def test_a_shape_from_other_tokens_is_renewed_before_it_is_compared(kb, change, evidence, files, state):
    change({"m.py": CLOSE, "z.py": "x = 1\n"})
    kb.put("It holds.", id="n", evidence=evidence)
    as_stored_earlier(kb, shape="\x1fsome\x1fother\x1ftokens\x1f")
    change(files)
    assert list(states(kb).values()) == [state]


def test_a_move_is_followed_back_to_a_file_that_was_missing_meanwhile(kb, change):
    change({"m.py": CLOSE, "keep.py": "x = 1\n"})
    kb.put("It holds.", id="n", evidence="Pool.close")
    change({"m.py": None, "keep.py": "x = 1\n" + CLOSE})
    change({"keep.py": "x = 1\n", "z.py": "y = 1\n" + CLOSE})
    assert states(kb) == {"z.py::Pool.close": "fresh"}
    change({"m.py": CLOSE, "z.py": "y = 1\n"})
    assert states(kb) == {"m.py::Pool.close": "fresh"}


def test_a_method_is_followed_when_its_class_takes_the_name_of_a_similar_one(kb, change):
    similar = CLOSE.replace("True", "False")
    change({"m.py": CLOSE.replace("Pool", "SyncPool") + similar})
    kb.put("It holds.", id="n", evidence="SyncPool.close")
    change({"m.py": CLOSE + similar.replace("Pool", "AsyncPool")})
    assert states(kb) == {"m.py::Pool.close": "fresh"}


def test_equal_methods_are_followed_into_a_base_class_but_not_to_a_renamed_twin(kb, change):
    pool = CLOSE + "    def fill(self): pass\n    def size(self): pass\n"
    queue = CLOSE.replace("Pool", "Queue") + "    def put(self): pass\n"
    change({"m.py": pool + queue})
    kb.put("It holds.", id="n", evidence="Pool.close")
    change({"m.py": queue.replace("Queue", "Line")})
    assert states(kb) == {"Pool.close": "removed"}
    change({"m.py": pool + queue})
    change({"m.py": CLOSE.replace("Pool", "Base")})
    assert states(kb) == {"m.py::Base.close": "fresh"}


NESTED = """def sign(a):
    if a is None:
        fail()
    else:
        if a < 0:
            return -1
        else:
            if a:
                return 1
            else:
                return 0
"""
FLAT = "def sign(a):\n if a is None: fail()\n elif a < 0: return -1\n elif a: return 1\n else: return 0\n"


@pytest.mark.parametrize(("code", "state"), [(NESTED, "fresh"), (NESTED + "        log()\n", "changed")])
def test_an_else_that_holds_only_an_if_is_an_elif(kb, change, code, state):
    change({"m.py": code})
    kb.put("It holds.", id="n", evidence="sign")
    change({"m.py": FLAT})
    assert states(kb) == {"m.py::sign": state}


def test_a_method_is_found_among_many_of_its_name(kb, change):
    stub = "class {}:\n    def close(self): pass\n"
    filler = "".join(f"    def step_{number}(self): return {number}\n" for number in range(12))
    change({f"kind_{number}.py": stub.format(f"Kind{number}") for number in range(45)} | {"m.py": stub.format("Pool")})
    kb.put("It holds.", id="n", evidence="Pool.close")
    change({"a.py": stub.format("Pool") + filler, "m.py": "x = 1\n"})
    assert states(kb) == {"a.py::Pool.close": "fresh"}
