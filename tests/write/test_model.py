"""The store against a dictionary."""

import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from lorewell import Lorewell, NotFoundError
from tests.support.replies import ids

IDS = ["a", "b", "ü c"]
WORDS = ["apple", "pear", "plum"]
some_id = st.sampled_from(IDS)
colour = st.sampled_from(["red", "green"])


class Store(RuleBasedStateMachine):
    """The model has each item's states, oldest first, as pairs of its text and its colour."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.made = 0
        self.kb = self.open()
        self.model = {}
        self.last = None

    def open(self):
        self.made += 1
        return Lorewell(Path(self.folder.name, f"{self.made}.db"))

    def teardown(self):
        self.kb.close()
        self.folder.cleanup()

    def write(self, operation, id, state, **arguments):
        context = self.kb._context.in_run()
        states = self.model.setdefault(id, [])
        context.call(operation, {"id": id, **arguments})
        if states[-1:] != [state]:
            self.last = context.caller.run, id, states[-1:]
            states[len(states) - (operation == "tag") :] = [state]  # tagging makes no version

    @rule(id=some_id, words=st.lists(st.sampled_from(WORDS), min_size=1, max_size=3), colour=colour)
    def put(self, id, words, colour):
        self.write("put", id, (" ".join(words), colour), content=" ".join(words), tags={"colour": colour})

    @rule(id=some_id, colour=colour)
    def tag(self, id, colour):
        if id in self.model:
            self.write("tag", id, (self.model[id][-1][0], colour), tags={"colour": colour})

    @rule(id=some_id)
    def delete(self, id):
        if self.model.pop(id, None):
            self.kb.call("delete", id=id)
            self.last = None
        else:
            with pytest.raises(NotFoundError):
                self.kb.call("delete", id=id)

    @rule(ends=st.permutations(IDS), colour=colour)
    def move(self, ends, colour):
        source, target, _ = ends
        arguments = {"source": source, "name": target, "tags": {"colour": colour}}
        if not (moving := [state for state in self.model.get(source, []) if state[1] == colour]):
            with pytest.raises(NotFoundError):
                self.kb.call("move", **arguments)
            return
        self.kb.call("move", **arguments)
        for state in moving:
            self.model.setdefault(target, []).extend([state] * (self.model.get(target, [])[-1:] != [state]))
        if rest := [state for state in self.model.pop(source) if state[1] != colour]:
            self.model[source] = rest
        self.last = None

    @precondition(lambda self: self.last)
    @rule()
    def undo(self):
        (run, id, before) = self.last
        self.last = None
        assert self.kb.call("undo", run=run)["not_reversed"] == []
        if (states := self.model.pop(id)) and before:
            self.model[id] = states + before

    @rule()
    def export_and_import(self):
        path = self.kb.call("export_store", path=f"{self.folder.name}/{self.made}.jsonl")["path"]
        self.kb.close()
        self.kb = self.open()
        self.kb.call("import_store", path=path)

    @invariant()
    def agrees(self):
        for id in IDS:
            states = self.model.get(id, [])
            found = [self.kb.get(f"{id}@V{{{n}}}") for n in range(len(states) + 1)]
            assert [(each["content"], each["tags"]["colour"]) for each in found if each] == states[::-1]
        for word in WORDS:
            assert set(ids(self.kb.find(word))) == {id for id, states in self.model.items() if word in states[-1][0]}
        assert self.kb._context.store.integrity.problems() == []


TestStore = Store.TestCase
TestStore.settings = settings(
    max_examples=int(os.getenv("EXAMPLES", "8")),
    stateful_step_count=20,
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.generate],
)
