"""How links find the files of Obsidian's vaults and Logseq's graphs."""

import json
import unicodedata

import pytest

from lorewell.store.index import profiles
from lorewell.write import names
from tests.support.replies import edges, paths


@pytest.fixture
def links_from(kb, write):
    """A function that indexes some files, and lists the paths, or the stubs' names, that one of them links to."""

    def links_from(name, files):
        root = write(files)
        kb.add(root)
        kb.wait()
        paths_by_id = {(root / path).as_uri(): path for path in files}
        return [paths_by_id.get(id, id) for id in edges(kb, (root / name).as_uri()).get("references", [])]

    return links_from


def test_a_canvas_is_found_by_its_cards_and_links_both_ways(kb, links_from):
    nodes = [
        {"id": "a", "type": "text", "text": "Autumn jobs\nmulch the beds, see [[Leaves]]"},
        {"id": "b", "type": "file", "file": "notes/Compost.md"},
    ]
    files = {
        "boards/plan.canvas": json.dumps({"nodes": nodes}),
        "notes/Compost.md": "Turn it. [[plan.canvas]] ![[Heaps.base#All]] ![[bins.excalidraw]]",
        "notes/Leaves.md": "Rake.",
        "Heaps.base": "views:\n  - name: All\n",
        "bins.excalidraw.md": "# Text Elements\nBin ^Zq81LmNo\n",
    }
    assert links_from("boards/plan.canvas", files) == ["notes/Leaves.md", "notes/Compost.md"]
    assert links_from("notes/Compost.md", files) == ["boards/plan.canvas", "Heaps.base", "bins.excalidraw.md"]
    assert paths(kb.find("mulch")) == ["boards/plan.canvas"]


def test_logseqs_links_find_pages_however_their_files_are_named(links_from):
    pages = {
        "[[garden/beans]]": ("pages/garden___beans.md", "- Sow."),
        "[[Garden/Peas]]": ("pages/garden%2Fpeas.md", "- Sow."),
        "[[garden/kale]]": ("pages/garden.kale.md", "- Sow."),
        "[[Why mulch?]]": ("pages/Why mulch%3F.md", "- Damp."),
        "[[Frost: dates]]": ("pages/frost_dates.md", "title:: Frost: dates\n\n- May."),
        "[[Runner]]": ("pages/climbers.md", "alias:: [[Runner]], Pole\n"),
        "#[[cold frame]]": ("pages/cold frame.org", "* Glass"),
        "[[C#]]": ("pages/C%23.md", "- A note."),
        "[[May 2nd, 2031]]": ("journals/2031_05_02.md", "- Staked."),
        "[[2031-05-03]]": ("journals/2031_05_03.org", "* Rain"),
        "[[Spring]]": ("whiteboards/Spring.edn", '{:blocks () :pages ({:block/type "whiteboard"})}'),
        "[the shed]([[Shed]])": ("pages/Shed.md", "- Tools."),
    }
    files = dict(pages.values()) | {"pages/index.md": "## All\n" + "".join(f"\t- {link}\n" for link in pages)}
    assert links_from("pages/index.md", files) == [path for path, _ in pages.values()]


def test_a_link_deep_in_an_outline_counts(links_from):
    outline = "".join("\t" * depth + "- level\n" for depth in range(14)) + "\t" * 14 + "- [[Roots]]\n"
    assert links_from("a.md", {"a.md": outline}) == ["Roots"]


def test_a_files_name_counts_for_more_than_anothers_title(links_from):
    files = {"a.md": "[[Beans]]", "b.md": "---\ntitle: Beans\n---\n", "deep/Beans.md": "Sow."}
    assert links_from("a.md", files) == ["deep/Beans.md"]


def test_an_org_file_links_and_is_cut_at_its_headings(kb, links_from):
    text = "* Beds\n** North\n   Sow [[Beans][these]] by [[file:Shed.org][the shed]], not ~[[Code]]~.\n# [[Hidden]]\n"
    assert links_from("a.org", {"a.org": text, "Beans.md": "x", "Shed.org": "y"}) == ["Beans.md", "Shed.org"]
    assert kb.find("sow")["results"][0]["location"]["heading"] == "Beds > North"


def test_links_in_toml_count_but_not_its_tables(links_from):
    assert links_from("a.md", {"a.md": '+++\nsee = "[[Beans]]"\n[[menu]]\nname = "x"\n+++\n'}) == ["Beans"]


def test_names_that_look_alike_are_the_same(links_from):
    decomposed = unicodedata.normalize("NFD", "Crème brûlée")
    files = {
        "in/a.md": "[[Rye\u00a0Starter]] [[Oat Milk]] [[Spe\u200blt\ufeff]] [[The Jar]] [x](../Crème%20brûlée.md)",
        "Rye Starter.md": "1",
        "Oat\u202fMilk.md": "2",
        "Spelt.md": "3",
        "jar.md": "---\naliases: [The\u00a0Jar]\n---\n",
        f"{decomposed}.md": "4",
    }
    assert links_from("in/a.md", files) == list(files)[1:]


def test_the_folders_of_logseq_and_of_plugins_are_not_indexed(kb, write):
    copies = ["logseq/bak/pages/a.md", "logseq/version-files/a.md", "logseq/.recycle/a.md", ".smart-env/a.ajson"]
    files = dict.fromkeys(["pages/a.md", "logseq/config.edn", "notes/logseq/tips.md", "bak/b.md", *copies], "radish")
    assert kb.add(write(files))["added"] == 3
    assert sorted(paths(kb.call("list_items"))) == ["bak/b.md", "notes/logseq/tips.md", "pages/a.md"]


def test_files_that_an_earlier_release_indexed_get_their_names(kb, links_from, monkeypatch):
    files = {"pages/garden___beans.md": "- Sow.", "a.md": "[[garden/beans]]"}
    with monkeypatch.context() as earlier:
        earlier.setattr(names, "_page_names", lambda item: [])
        earlier.setattr(profiles, "RECIPE", 1)
        assert links_from("a.md", files) == ["garden/beans"]
    assert links_from("a.md", files) == ["pages/garden___beans.md"]


def test_a_space_or_an_ampersand_in_a_link_may_be_an_entity(links_from):
    files = {"a.md": "[[Cold&nbsp;frame]] [[Pots &amp; pans]]", "Cold frame.md": "Glass.", "Pots & pans.md": "Clay."}
    assert links_from("a.md", files) == ["Cold frame.md", "Pots & pans.md"]
