"""Folders that format 1 indexed twice: a vault that has moved, and two worktrees of one repository.

`tests/release/format-1/duplicates-*.sql.gz` are dumps of the stores that the first release made of them with `fill`,
when they lay under `ROOT`.
"""

import shutil

from tests.support.shop import AUTH, FILES

ROOT = "/tmp/studios"
VAULT = {"pond.md": "Newts came in May. See [[diary]].", "diary.md": "Dug the pond.", "plans/shed.md": "Larch boards."}
ON_BRANCH = AUTH.replace("return 30", "return 7  # quokka")


def lay_out(root, git):
    """Write the folders as they are once the vault has moved."""
    for folder, files in (("new/vault", VAULT), ("shop", FILES), ("other", {"pond.md": "Another pond altogether"})):
        for name, text in files.items():
            (root / folder / name).parent.mkdir(parents=True, exist_ok=True)
            (root / folder / name).write_text(text)
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Start"], ["worktree", "add", root / "feature"]):
        git("-C", root / "shop", *arguments)
    (root / "feature/src/auth.py").write_text(ON_BRANCH)


def fill(kb, root):
    """Index the folders twice over, and add something to each copy of one file in each pair."""
    shutil.copytree(root / "new/vault", root / "old/vault")
    (root / "old/vault/dropped.md").write_text("Deleted before the move.")
    kb.add(root / "old/vault", watch=True)
    kb.wait()
    _annotate(kb, root / "old/vault/pond.md", "first")
    kb.call("append", id=(root / "old/vault/dropped.md").as_uri(), text="Keep this too")
    kb.put("It has newts", id="cites-pond", evidence=(root / "old/vault/pond.md").as_uri())
    shutil.rmtree(root / "old")
    kb.add([root / "new/vault", root / "other"])
    _annotate(kb, root / "new/vault/pond.md", "second")

    kb.add([root / "shop/src/**/*.py", root / "shop/docs"], project="shop")
    kb.add(root / "feature", project="shop")
    for name, word in (("shop", "third"), ("feature", "fourth")):
        _annotate(kb, root / name / "src/auth.py", word)
        kb.put(f"As in {name}", id=f"cites-{name}", evidence=f"{(root / name / 'src/auth.py').as_uri()}::lifetime")
    kb.wait()
    kb.put("Its jobs are still queued", id="last")


def _annotate(kb, path, word):
    id = path.as_uri()
    kb.put(id=id, notes=f"A {word} draft")
    kb.put(id=id, notes=f"The {word} note", summary=f"The {word} summary", metadata={word: 1}, tags={word: "yes"})
    kb.call("pin", id=id)
    kb.put(f"Note {word}", id=word)
    kb.call("create_edge", from_id=word, to_id=id, explanation=f"The {word} reason")
    kb.call("create_edge", from_id=id, to_id=word, predicate="inspired_by", explanation="Back")
