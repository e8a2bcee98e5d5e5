"""Work that must not grow with the store. It is counted in steps of SQLite's own machine, not timed."""

import pytest
from sqlalchemy import event

from lorewell.core.grants import Access
from lorewell.core.types import Item, Tag
from lorewell.write.writer import Writer

CALLS = {
    "put": lambda kb, n: kb.put(f"The oven runs at {n} degrees today"),
    "get": lambda kb, n: kb.get("first"),
    "list": lambda kb, n: kb.call("list_items", limit=2),
    "find": lambda kb, n: kb.find("oven", limit=2),
    "find of a kind": lambda kb, n: kb.find("oven", limit=2, tags={"kind": "note"}, since="2020-01-01"),
    "find by prefix": lambda kb, n: kb.find("oven", prefix="fir"),
    "tag": lambda kb, n: kb.call("tag", id="first", tags={"n": n}),
    "edges": lambda kb, n: kb.call("resolve_edges", id="first"),
    "review": lambda kb, n: kb.call("review_code", code="oven = 1", file_path="a.py"),
    "stale": lambda kb, n: kb.call("stale"),
}


@pytest.mark.parametrize("limits", [{}, {"project": "shop", "projects": ["shop"]}], ids=["all", "one project"])
def test_everyday_calls_cost_the_same_in_a_larger_store(connect, inside, write, limits):
    kb = connect(**limits)
    steps = [0]
    counting = False
    context = inside(kb)

    def step():
        steps[0] += 1

    def count_steps(driver, *_):
        driver.set_progress_handler(step if counting else None, 10)

    def grow(numbers):
        nonlocal counting
        counting = False
        with (writer := Writer(context, bulk=True)).transaction():
            for n in numbers:
                item = Item(id=f"n{n}", project="shop", content=f"filler `settled` {n}", tags=(Tag("topic", "filler"),))
                writer.save(None, item, Access.WRITE)

    def costs(n):
        nonlocal counting
        counting = True
        found = {}
        for name, call in calls.items():
            steps[0] = 0
            call(kb, n)
            found[name] = steps[0]
        return found

    calls = CALLS | {"index a cited file": lambda kb, n: kb.add(write({"a.py": f"def heat(): return {n}"}) / "a.py")}
    event.listen(context.db._engine, "checkout", count_steps)
    kb.add(write({"a.py": "def heat(): return 0", "b.py": "def settled(): return 0"}))
    kb.put("The oven runs at 0 degrees today, by `heat`", id="first")
    grow(range(130))
    costs(1)
    small = costs(2)
    assert all(small.values())
    grow(range(130, 1000))
    assert {name: (small[name], large) for name, large in costs(3).items() if large > 2 * small[name] + 20} == {}
