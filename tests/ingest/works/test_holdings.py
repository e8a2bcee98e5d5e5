"""An export's references become works, which follow it as it changes."""

import base64

import pytest

from lorewell import NotFoundError
from lorewell.cli.reports import indexing_summary
from tests.support.libraries import TITLE, entry, save_work

BIRDS = entry("lee2010", "Wading birds of the salt marsh", "Lee, Bo", 2010)


@pytest.fixture
def export(kb, write):
    """A function that writes an export and adds it."""

    def export(*entries, name="library.bib", **arguments):
        return kb.add(write({name: "% A library\n" + "".join(entries)}) / name, **arguments)

    return export


def titles(kb, **arguments):
    return {work["id"]: work["title"] for work in kb.call("list_works", **arguments)["results"]}


@pytest.mark.databases
def test_only_the_edited_entry_changes_and_keeps_what_people_added(kb, export, inside):
    export(entry(keywords="mud, tides"), BIRDS)
    kb.put(id="@smith2004", notes="Check table 2.", tags={"verdict": "key"})
    last_change = inside(kb).store.changes.latest()

    assert export(entry(keywords="mud, tides"), BIRDS, force=True)["unchanged"] == 1
    assert inside(kb).store.changes.latest() == last_change
    assert export(entry(keywords="silt", year=2005), BIRDS)["updated"] == 1

    work = kb.get("@smith2004")
    assert (work["tags"]["keyword"], work["tags"]["year"], work["tags"]["verdict"]) == ("silt", "2005", "key")
    assert work["notes"] == "Check table 2."
    assert kb.get("@lee2010")["version"] == 1


def test_works_are_given_no_jobs(kb, export, inside):
    export(entry(abstract="Mud moves in storms. " * 60))
    export(entry(abstract="Silt moves in storms. " * 60))

    assert sum(inside(kb).store.jobs.counts().values()) == 1  # that of the export


@pytest.mark.databases
def test_a_changed_key_follows_the_work_even_when_two_swap(kb, export):
    other = "Sand waves in the outer estuary"
    export(entry("smith2004"), entry("smith2004a", other))
    kb.put(id="@smith2004", notes="About channels.")

    export(entry("smith2004a"), entry("smith2004", other))

    assert titles(kb) == {"@smith2004a": TITLE, "@smith2004": other}
    assert kb.get("@smith2004a")["notes"] == "About channels."
    assert kb.get("@smith2004a")["metadata"]["csl"]["id"] == "smith2004a"


def test_a_key_and_a_title_may_change_together(kb, export):
    export(entry("smithSedimnet2004", "Sedimnet transport in tidal channels"))
    kb.put(id="@smithSedimnet2004", notes="Mine.")

    export(entry("smithSediment2004"))

    assert titles(kb) == {"@smithSediment2004": TITLE}
    assert kb.get("@smithSediment2004")["notes"] == "Mine."


def test_a_removed_work_goes_and_comes_back_with_its_notes(kb, export):
    export(entry(), BIRDS)
    kb.put(id="@smith2004", notes="Mine.")

    export(BIRDS)
    assert list(titles(kb)) == ["@lee2010"]
    assert kb.call("get_work", id="@smith2004")["missing"] is True

    export(BIRDS, entry())
    assert kb.get("@smith2004")["notes"] == "Mine."
    assert len(titles(kb)) == 2


def test_another_work_under_a_removed_ones_key_does_not_inherit_its_notes(kb, export):
    export(entry("ref1"))
    kb.put(id="@ref1", notes="About channels.")

    export(BIRDS.replace("lee2010", "ref1"))

    assert not kb.get("@ref1").get("notes")
    assert kb.get("@ref1~2")["notes"] == "About channels."


@pytest.mark.parametrize("second_export", ["library.bib", "other.bib"])
def test_two_works_with_one_key_are_both_kept(kb, export, second_export):
    namesake = entry("smith2004", "Oysters and their beds", "Smith, Tom")
    export(entry())
    entries = [entry(), namesake] if second_export == "library.bib" else [namesake]

    report = export(*entries, name=second_export)

    assert sorted(titles(kb).values()) == ["Oysters and their beds", TITLE]
    assert titles(kb)["@smith2004"] == TITLE
    assert "smith2004" in " ".join(report["warnings"])


@pytest.mark.databases
def test_one_work_in_two_exports_is_one_item_until_both_drop_it(kb, export):
    export(entry(doi="10.5555/tide", keywords="mud"), BIRDS)
    export(entry("Smith_04", doi="https://doi.org/10.5555/TIDE", abstract="Mud moves.", keywords="silt"), name="b.bib")

    work = kb.get("@smith2004")
    assert len(titles(kb)) == 2
    assert (work["tags"]["citekey"], work["tags"]["keyword"]) == (["smith2004", "Smith_04"], ["mud", "silt"])
    assert work["metadata"]["csl"]["abstract"] == "Mud moves."

    export(BIRDS)
    assert kb.get("@Smith_04")["tags"]["keyword"] == "silt"
    export(name="b.bib")
    assert list(titles(kb)) == ["@lee2010"]


def test_chapters_with_their_books_doi_stay_apart(kb, export):
    export(entry("a", type="incollection", doi="10.5555/book"))
    export(entry("b", "Oysters and their beds", type="incollection", doi="10.5555/book"), name="b.bib")

    assert sorted(titles(kb)) == ["@a", "@b"]


def test_an_export_takes_over_a_fetched_work_whose_key_still_works(kb, export):
    save_work(kb, DOI="10.5555/tide", abstract="Mud moves.")

    export(entry("smithSediment", doi="10.5555/tide"))

    assert list(titles(kb)) == ["@smithSediment"]
    assert kb.call("get_work", id="smith2004")["record"]["abstract"] == "Mud moves."


def test_a_link_written_before_the_work_arrives_leads_to_it(kb, export):
    kb.put("Compare [[@smith2004]] with [[@Lee2010]].", id="review")
    kb.call("tag", id="review", tags={"inspired_by": "@smith2004"})
    kb.wait()

    export(entry(), BIRDS)
    kb.wait()

    assert kb.get("review")["tags"]["inspired_by"] == "@smith2004"
    assert kb.get("@smith2004")["title"] == TITLE
    assert "@lee2010" in kb.get("review")["tags"]["references"]


def test_keys_that_look_like_parts_are_usable(kb, export):
    export(entry("P1"), BIRDS.replace("lee2010", "pearl2009"))

    assert kb.call("get_work", id="@P1")["title"] == TITLE
    assert kb.get("@pearl2009")["tags"]["citekey"] == "pearl2009"


def test_tags_and_a_project_reach_the_works_of_an_unchanged_export(kb, export, tmp_path):
    export(entry())

    kb.add(tmp_path / "notes" / "library.bib", tags={"topic": "mud"}, project="thesis")

    assert kb.get("@thesis/smith2004")["tags"].items() >= {"topic": "mud", "project": "thesis"}.items()
    assert len(titles(kb, project="*")) == 1


def test_a_renamed_export_keeps_its_works(kb, write):
    folder = write({"a.bib": entry(), "note.md": "Mud."})
    kb.add(folder)
    (folder / "a.bib").rename(folder / "b.bib")

    kb.add(folder)

    assert kb.get("@smith2004")["version"] == 1
    assert kb.get("@smith2004")["tags"]["in_export"] == (folder / "b.bib").as_uri()


def test_deleting_an_export_spares_the_works_that_people_have_used(kb, export, tmp_path):
    export(entry(), BIRDS, tags={"topic": "mud"})
    kb.put(id="@smith2004", notes="Mine.")

    kb.call("delete", id=(tmp_path / "notes" / "library.bib").as_uri())

    assert list(titles(kb)) == ["@smith2004"]
    with pytest.raises(NotFoundError):
        kb.call("get_work", id="@lee2010")
    export(entry(), BIRDS)
    assert sorted(titles(kb)) == ["@lee2010", "@smith2004"]


def test_authors_keep_their_order_when_one_is_put_first(kb, export):
    export(entry())

    export(entry(author="Lee, Bo and Smith, Anna and Chen, Wei"))

    assert kb.get("@smith2004")["tags"]["surname"] == ["Lee", "Smith", "Chen"]


def test_a_note_with_a_citekey_or_a_style_in_its_front_matter_is_no_record(kb, export, write):
    export(entry())
    kb.add(write({"smith.md": "---\ncitekey: smith2004\ncsl: ieee\n---\nMy summary."}))

    assert kb.call("get_work", id="smith2004")["id"] == "@smith2004"
    assert kb.call("get_work", id="smith.md")["record"] is None


def test_references_without_keys_keep_the_ones_that_they_are_given(kb, write):
    def ris(*titles):
        return "".join(f"TY  - JOUR\nAU  - Müller, Anna\nTI  - {title}\nPY  - 2004\nER  - \n\n" for title in titles)

    kb.add(write({"a.ris": ris(TITLE, "Oysters and their beds")}))
    kb.add(write({"a.ris": ris("Wading birds", "Oysters and thier beds", TITLE)}))

    assert titles(kb) == {
        "@muller2004": TITLE,
        "@muller2004a": "Oysters and thier beds",
        "@muller2004b": "Wading birds",
    }


SUBJECTS = ["Herons at dawn", "Oyster beds", "Sand waves", "Salt and reeds", "Storm surges", "Eel migration"]
SHELF = [entry(f"k{number}", title, f"Author{'abcdef'[number]}, A.") for number, title in enumerate(SUBJECTS)]


def test_the_report_says_what_became_of_the_references(kb, export, tmp_path):
    assert indexing_summary(export(entry(), BIRDS, SHELF[0])) == "1 added, 3 references"
    assert indexing_summary(export(entry(), BIRDS, SHELF[0])) == "1 unchanged"

    report = export(entry(year=2005), SHELF[0], SHELF[1], SHELF[2])

    assert report["references"] == {"added": 2, "updated": 1, "removed": 1}
    assert indexing_summary(report) == "1 updated, 2 references added, 1 reference updated, 1 reference removed"


def test_the_report_counts_highlights_and_what_goes_with_a_file(kb, write):
    def clippings(*texts):
        return "".join(
            f"Tides (Lee, Bo)\n- Your Highlight on Location {place}0-{place}1 | Added on Monday, 3 May 2021 10:00:00"
            f"\n\n{text}\n==========\n"
            for place, text in enumerate(texts, start=1)
        )

    folder = write({"a.bib": BIRDS, "My Clippings.txt": clippings("Mud moves in storms.", "Herons wait.")})
    assert indexing_summary(kb.add(folder)) == "2 added, 1 reference, 2 highlights"

    (folder / "a.bib").unlink()
    write({"My Clippings.txt": clippings("Mud moves in storms.", "Herons wait.", "Eels leave.")})
    assert indexing_summary(kb.add(folder)) == "1 updated, 1 removed, 1 reference removed, 1 highlight added"


@pytest.mark.parametrize(
    ("text", "left"),
    [("", 0), ("The export failed.", 0), ("".join(SHELF[:2]), 2), ("".join(SHELF)[:-30], 5)],
    ids=["empty", "prose", "most gone", "last entry cut"],
)
def test_a_failed_export_takes_no_work_away_unless_forced(kb, write, text, left):
    path = write({"library.bib": "".join(SHELF)}) / "library.bib"
    kb.add(path)
    path.write_text(text)

    for _ in range(2):
        assert f"lost {6 - left} reference" in " ".join(kb.add(path)["warnings"])
        assert len(titles(kb)) == 6

    assert kb.add(path, force=True)["references"]["removed"] == 6 - left
    assert len(titles(kb)) == left


def test_an_export_that_is_whole_again_changes_nothing(kb, export):
    export(*SHELF)
    export()

    report = export(*SHELF)

    assert (report["references"], report["warnings"]) == ({"added": 0, "updated": 0, "removed": 0}, [])


def test_an_upload_is_counted_and_held_back_too(kb):
    def upload(text, **arguments):
        content = base64.b64encode(text.encode()).decode()
        return kb.call("upload_file", name="library.bib", folder="papers", content=content, **arguments)

    assert upload("".join(SHELF))["references"]["added"] == 6
    assert "held back" in upload(SHELF[0])["warnings"][0]
    assert upload(SHELF[0], force=True)["references"]["removed"] == 5


def test_a_deleted_work_stays_away_until_its_export_is_forced(kb, export):
    export(entry(), BIRDS)
    kb.call("delete", id="@smith2004")

    export(entry(abstract="Mud moves."), BIRDS, SHELF[0])
    assert sorted(titles(kb)) == ["@k0", "@lee2010"]

    export(entry(), BIRDS, force=True)
    export(entry(), BIRDS, SHELF[1])
    assert sorted(titles(kb)) == ["@k1", "@lee2010", "@smith2004"]


def test_deleting_an_export_spares_a_work_however_it_was_used(kb, export, tmp_path):
    export(*SHELF)
    kb.put(id="@k0", metadata={"rating": 5})
    kb.put(id="@k1", summary="About oysters.")
    kb.put("Waves move.", evidence=["@k2"])
    kb.put("Reeds like salt [@K3].")

    reply = kb.call("delete", id=(tmp_path / "notes" / "library.bib").as_uri())

    assert reply["entries"] == 2
    assert sorted(titles(kb)) == ["@k0", "@k1", "@k2", "@k3"]


def test_a_changed_key_names_the_notes_that_cite_the_former_one(kb, export):
    export(entry(), BIRDS)
    kb.put("Mud moves [@smith2004].", id="review")
    kb.wait()

    report = export(entry("smithMud"), BIRDS.replace("lee2010", "leeBirds"))

    assert report["warnings"] == ["library.bib: its key @smith2004 is now @smithMud. Change it in review."]


def test_undo_does_not_half_restore_a_deleted_work(kb, export):
    export(entry(), BIRDS)
    kb.call("delete", id="@smith2004")
    [deletion] = kb.call("list_runs", limit=1)["results"]

    kb.call("undo", run=deletion["run"])
    export(entry(), BIRDS, SHELF[0])

    assert sorted(titles(kb)) == ["@k0", "@lee2010"]
