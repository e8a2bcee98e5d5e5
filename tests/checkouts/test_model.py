"""A seeded mix of all that happens to files, in two worktrees, checked against the disk after every step."""

import random
import shutil

import pytest

from tests.support.replies import ids

pytestmark = pytest.mark.databases

STEPS = 45
NAMES = [f"{folder}{stem}.py" for folder in ("", "lib/") for stem in "abcdef"]
BRANCHES = ("one", "two", "three")


class World:
    """Two worktrees of one repository, and what has been written about their files."""

    def __init__(self, kb, git, folder, rng, monkeypatch):
        self.kb = kb
        self.git = git
        self.rng = rng
        self.enter = monkeypatch.chdir
        self.roots = [folder / "main", folder / "second"]
        self.root = self.roots[0]
        self.notes = set()
        self.given_ids = set()
        self.root.mkdir()
        for name in NAMES[:5]:
            self.write(name, self.new_text())
        git("-C", self.root, "init")
        self.commit()
        for branch in BRANCHES:
            git("-C", self.root, "branch", branch)
        git("-C", self.root, "worktree", "add", "--detach", self.roots[1])
        kb.add(self.roots)

    def word(self):
        return "".join(self.rng.choices("abcdefghijklmnop", k=9))

    def new_text(self):
        return "".join(f"{self.word()} = {self.word()}({self.word()})\n" for _ in range(12))

    def edited(self, text):
        lines = text.splitlines(keepends=True)
        lines[self.rng.randrange(len(lines))] = f"{self.word()} = {self.word()}\n"
        return "".join(lines)

    def write(self, name, text):
        (self.root / name).parent.mkdir(exist_ok=True)
        (self.root / name).write_text(text)

    def on_disk(self, root):
        return {name: (root / name).read_text() for name in NAMES if (root / name).exists()}

    def commit(self):
        self.git("-C", self.root, "add", "-A")
        self.git("-C", self.root, "commit", "--allow-empty", "-m", "Work")

    def seen_in(self, root):
        """The items that a caller in a checkout is shown, by path. No path may come twice."""
        self.enter(root)
        items = [self.kb.get(id) for id in ids(self.kb.call("list_items", tags={"kind": "code"}, limit=100))]
        assert len(items) == len({item["path"] for item in items})
        return {item["path"]: item for item in items}

    def step(self):
        """Do one thing in one worktree. Returns its name, and for each file that stays, where it is afterwards."""
        self.root = self.rng.choice(self.roots)
        self.enter(self.root)
        files = self.on_disk(self.root)
        name = self.rng.choice(sorted(files))
        free = self.rng.choice([each for each in NAMES if each not in files] or [None])
        stays = {each: each for each in files}
        action = self.rng.choice(
            ["note", "note", "edit", "rename", "rename and edit", "copy", "create", "delete", "switch", "add", "move"]
        )
        if action == "note":
            note = self.word()
            self.given_ids.add(self.kb.call("append", id=name, text=note)["id"])
            self.kb.call("tag", id=name, tags=note, mode="add")
            self.kb.put(f"About {name}", id=note, tags={"relates_to": name})
            self.notes.add(note)
        elif action == "edit":
            self.write(name, self.edited(files[name]))
        elif action.startswith("rename") and free:
            self.write(free, self.edited(files[name]) if "edit" in action else files[name])
            (self.root / name).unlink()
            stays[name] = free
        elif action in ("copy", "create") and free:
            self.write(free, files[name] if action == "copy" else self.new_text())
        elif action == "delete" and len(files) > 2:
            (self.root / name).unlink()
            del stays[name]
        elif action == "switch":
            self.switch()
            stays = {}
        elif action == "add":
            self.kb.add(self.rng.choice([self.root, self.root / name, self.root / "**/*.py"]))
        elif action == "move":
            self.move()
        return action, stays

    def switch(self):
        """Commit the work to one branch, and check out another."""
        self.commit()
        saved, wanted = self.rng.sample(BRANCHES, 2)
        self.git("-C", self.root, "branch", "--force", saved)
        self.git("-C", self.root, "switch", "--detach", wanted)

    def move(self):
        place = self.root.with_name(self.word())
        self.enter(place.parent)
        shutil.copytree(self.root, place)
        shutil.rmtree(self.root)
        self.roots[self.roots.index(self.root)] = place
        self.root = place
        self.git("-C", self.roots[0], "worktree", "repair", self.roots[1])
        self.kb.add(place)


def notes_of(item):
    return set(item["notes"].split())


@pytest.mark.parametrize("seed", [106, 119, 202])
@pytest.mark.one_case_on_postgres
def test_no_file_is_doubled_and_nothing_added_is_lost(kb, git, tmp_path, monkeypatch, inside, seed):
    world = World(kb, git, tmp_path, random.Random(seed), monkeypatch)
    seen = [world.seen_in(root) for root in world.roots]
    for number in range(STEPS):
        action, stays = world.step()
        acting = world.roots.index(world.root)
        before = seen[acting]
        world.seen_in(world.root)
        seen = [world.seen_in(root) for root in world.roots]
        where = f"step {number}: {action}"

        for root, items in zip(world.roots, seen, strict=True):
            assert {path: item["content"] for path, item in items.items()} == world.on_disk(root), where
            assert [item["id"] for item in items.values()] == [(root / path).as_uri() for path in items], where
        for path in seen[0].keys() & seen[1].keys():
            assert seen[0][path]["notes"] == seen[1][path]["notes"], where

        # A name that comes back beside its successor may take the notes back, so they stay in sight.
        in_sight = set().union(*(notes_of(item) for items in seen for item in items.values()))
        for old_path, new_path in stays.items():
            assert notes_of(before[old_path]) <= in_sight, where
            if new_path not in seen[1 - acting] or old_path == new_path:
                has_followed = notes_of(before[old_path]) <= notes_of(seen[acting][new_path])
                assert has_followed or action in ("copy", "create", "rename", "rename and edit"), where
            if old_path != new_path and new_path not in seen[1 - acting]:
                assert notes_of(before[old_path]) <= notes_of(seen[acting][new_path]), where

        for note in world.notes:  # its edge leads to the one item that has its text and its tag
            item = kb.get(kb.get(note)["tags"]["relates_to"])
            assert (note in notes_of(item), note in item["tags"]["tag"]) == (True, True), where
    assert all(kb.get(id) for id in world.given_ids)
    assert inside(kb).store.integrity.problems() == []
