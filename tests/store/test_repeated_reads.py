"""A write keeps the item that it read last, which must never show it anything out of date."""

from contextlib import suppress
from dataclasses import replace

import pytest

from lorewell.core.grants import Access
from lorewell.write.writer import Writer

pytestmark = pytest.mark.databases


def test_an_item_is_read_anew_after_anyones_write(kb, connect, inside):
    store = inside(kb).store
    kb.put("first", id="n")
    with store.transaction():
        assert store.last_item.get("n").content == "first"
    connect().put("another's", id="n")
    with store.transaction():
        assert store.last_item.get("n").content == "another's"
        kb.put("our own", id="n")
        assert store.last_item.get("n").content == "our own"


def test_an_item_that_was_read_in_a_failed_part_of_a_write_is_forgotten(kb, inside):
    context = inside(kb)
    kb.put("kept", id="n")
    writer = Writer(context)
    with context.store.transaction():
        with suppress(ZeroDivisionError), writer.transaction():
            old = context.store.last_item.get("n")
            writer.save(old, replace(old, content="undone"), Access.WRITE)
            assert context.store.last_item.get("n").content == "undone"
            raise ZeroDivisionError
        assert context.store.last_item.get("n").content == "kept"


def test_the_last_item_is_not_shown_to_a_caller_who_may_not_see_it(kb, inside):
    kb.put("the plans", id="n", tags={"project": "secret"})
    with inside(kb).store.transaction():
        assert inside(kb).store.last_item.get("n").content == "the plans"
        assert inside(kb, projects=frozenset(["shop"])).store.last_item.get("n") is None
