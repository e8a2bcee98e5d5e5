"""Counting what a list can be narrowed by, and completing a title within a filter."""

import pytest

pytestmark = pytest.mark.databases

VAULT = {
    "Trips/Japan/Kyoto.md": "---\ntags: [travel/asia, Travel/food]\nrating: 7\n---\nTemples. See [[Packing]].",
    "Trips/Packing.md": "---\ntags: [travel]\naliases: [Kit list]\n---\nSocks.",
    "Trips/fares.txt": "By train.",
    "Kitchen/2026-03.md": "---\ntitle: Rye bread\n---\nSour.",
}


@pytest.fixture
def vault(kb, write):
    kb.add(write(VAULT))
    kb.put("A new oven.", id="oven", title="Better kit", tags={"project": "home"})
    kb.call("pin", id="oven")
    return kb


def titles(kb, text, **filters):
    return [found["title"] for found in kb.call("find_titles", text=text, **filters)["results"]]


def test_a_list_counts_its_folders_file_types_and_tags_on_all_pages(vault):
    facets = vault.call("list_items", limit=1, facets=True)["facets"]
    assert facets["folders"] == {"Trips": 3, "Kitchen": 1, "Trips/Japan": 1}
    assert facets["file_types"] == {"md": 3, "txt": 1}
    assert facets["tags"] == {
        "kind": {"docs": 4, "note": 1},
        "project": {"home": 1},
        "tag": {"Travel": 2, "Travel/food": 1, "travel/asia": 1},
        "aliases": {"Kit list": 1},
        "rating": {"7": 1},
    }
    assert vault.call("list_items")["facets"] is None


def test_the_counts_are_of_what_passes_the_filters(vault):
    facets = vault.call("list_items", tags={"tag": "travel"}, prefix="Trips/Japan/", facets=True)["facets"]
    assert (facets["folders"], facets["file_types"]) == ({"Trips": 1, "Trips/Japan": 1}, {"md": 1})
    assert facets["tags"]["kind"] == {"docs": 1}


def test_a_title_is_completed_within_a_filter(vault):
    assert titles(vault, "k", prefix="Trips/") == ["Kyoto", "Packing"]
    assert titles(vault, "k", tags={"tag": "travel/asia"}) == ["Kyoto"]
    assert titles(vault, "k", tags={"project": "home"}, since="P1D") == ["Better kit"]
    assert titles(vault, "k", file_types=["txt"]) == []


def test_an_alias_and_a_file_name_are_completed_but_not_a_folder(vault):
    assert titles(vault, "KIT") == ["Better kit", "Packing"]
    assert titles(vault, "2026-0") == ["Rye bread"]
    assert titles(vault, "trips") == titles(vault, "(.* %") == []


def test_the_whole_title_comes_first_and_then_those_that_start_so(kb):
    for title in ("Rye", "Rye flour", "Dark rye"):
        kb.put(f"About {title}.", title=title)
    assert titles(kb, "rye") == ["Rye", "Rye flour", "Dark rye"]


@pytest.mark.parametrize("operation", ["list_items", "find_titles"])
def test_a_listed_item_names_what_supersedes_it(kb, operation):
    kb.put("Use a file.", id="old", title="Database")
    kb.put("Use SQLite.", id="new", title="Database", tags={"supersedes": "old"})
    assert {each["id"]: each["superseded_by"] for each in kb.call(operation)["results"]} == {"old": "new", "new": None}
