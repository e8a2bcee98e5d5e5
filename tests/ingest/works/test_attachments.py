"""The files that an export names are added with it, and joined to their records."""

import pytest

from lorewell.checkouts.surveying import survey
from lorewell.ingest.refreshing import refresh
from lorewell.ingest.uploads import save_upload
from tests.support.libraries import entry
from tests.support.samples import pdf

SCAN = pdf("Nothing here says which paper this is.")


def pdf_name(kb, key="smith2004"):
    id = kb.call("get_work", id=key)["pdf"]
    return id and id.rpartition("/")[2]


@pytest.mark.parametrize(
    ("given", "path"),
    [
        ("Full Text:files/12/a.pdf:application/pdf", "files/12/a.pdf"),
        ("{top}/Zotero/storage/ABCD2345/a.pdf", "../Zotero/storage/ABCD2345/a.pdf"),
        (r":C\:\\Users\\ann\\papers\\2004\\a.pdf:pdf", "papers/2004/a.pdf"),
        ("internal-pdf://1234/a.pdf", "My Library.Data/PDF/1234/a.pdf"),
    ],
)
def test_adding_an_export_adds_and_joins_its_file(kb, write, tmp_path, given, path):
    folder = write({"library.bib": entry(file=given.format(top=tmp_path)), path: SCAN, "other.pdf": SCAN})

    report = kb.add(folder / "library.bib")

    assert (report["added"], report["warnings"]) == (2, [])
    assert [version["reason"] for version in kb.call("get_work", id="smith2004")["versions"]] == [
        "attached to the reference"
    ]
    assert kb.add(folder / "library.bib")["unchanged"] == 2


@pytest.mark.parametrize("order", [["library.bib", "z.pdf"], ["z.pdf", "library.bib"]])
@pytest.mark.parametrize("by_name", [True, False])
def test_they_are_joined_in_whichever_order_they_come(kb, write, order, by_name):
    files = {"library.bib": entry(file="z.pdf"), "z.pdf": SCAN}
    for name in order:
        folder = write({name: files[name]})
        kb.add(folder / name if by_name else folder)

    assert pdf_name(kb) == "z.pdf"


def test_files_that_are_left_out_are_counted_by_cause(kb, write):
    folder = write({"library.bib": entry(file="a.pdf;b.pdf;notes.txt"), "notes.txt": "Private."})

    report = kb.add(folder / "library.bib")

    assert report["added"] == 1
    assert report["warnings"] == [
        "library.bib: 2 attached files are not found: a.pdf, b.pdf.",
        "library.bib: 1 attached file is left out, as only papers and books are added unasked: notes.txt.",
    ]


def test_files_outside_the_callers_folders_are_not_read(kb, write, inside):
    outside = write({"a.pdf": SCAN}, "private")
    folder = write({"library.bib": entry(file=f"{outside}/a.pdf;../private/a.pdf;link.pdf")})
    (folder / "link.pdf").symlink_to(outside / "a.pdf")

    report = inside(kb, roots=(str(folder),)).call("add", {"sources": [str(folder / "library.bib")]})

    assert report["added"] == 1
    assert pdf_name(kb) is None
    assert "outside the folders that may be read" in " ".join(report["warnings"])


def test_an_uploaded_export_reads_no_file_but_is_joined_to_those_sent_with_it(kb, write, inside):
    local = write({"a.pdf": SCAN}) / "a.pdf"
    export = entry(file=f"{local};files/b.pdf").encode()

    save_upload(inside(kb), "papers", "library.bib", export, {}, enrich=False)
    assert pdf_name(kb) is None
    save_upload(inside(kb), "papers", "files/b.pdf", SCAN, {}, enrich=False)
    assert pdf_name(kb) == "b.pdf"


def test_a_join_outlasts_renaming_and_replacing_the_pdf(kb, write):
    folder = write({"library.bib": entry(file="a.pdf"), "a.pdf": SCAN})
    kb.add(folder)

    (folder / "read").mkdir()
    (folder / "a.pdf").rename(folder / "read" / "b.pdf")
    kb.add(folder)
    assert pdf_name(kb) == "b.pdf"

    write({"read/b.pdf": pdf("A better scan of it.")})
    kb.add(folder)
    assert pdf_name(kb) == "b.pdf"


def test_a_deleted_attachment_goes(kb, write):
    folder = write({"library.bib": entry(file="a.pdf"), "a.pdf": SCAN})
    kb.add(folder / "library.bib")
    (folder / "a.pdf").unlink()

    assert kb.add(folder / "library.bib")["removed"] == 1
    assert pdf_name(kb) is None


def test_a_file_attached_to_two_works_does_not_make_them_one(kb, write):
    export = entry(file="book.pdf") + entry("lee2010", "Wading birds of the marsh", "Lee, Bo", file="book.pdf")

    kb.add(write({"library.bib": export, "book.pdf": SCAN}))

    assert kb.call("list_works")["total"] == 2
    assert kb.call("list_join_offers")["total"] == 0


def test_zoteros_many_folders_are_one_source_in_the_exports_project(kb, write, tmp_path):
    storage = write({f"KEY{number}/a.pdf": pdf(f"Text {number}") for number in range(3)}, "Zotero/storage")
    export = "".join(entry(f"k{n}", f"Part {n}", file=f"{storage}/KEY{n}/a.pdf") for n in range(3))

    kb.add(write({"library.bib": export}) / "library.bib", project="thesis")

    assert len(kb._context.store.checkouts.all()) == 2
    assert kb.get((storage / "KEY1" / "a.pdf").as_uri())["tags"]["same_work_as"] == "@thesis/k1"


def test_a_refresh_reads_only_the_attachments_in_the_exports_own_folder(kb, write, inside):
    outside = write({"b.pdf": SCAN}, "private")
    kb.add(write({"library.bib": entry()}) / "library.bib")
    write({"library.bib": entry(file=f"{outside}/b.pdf;a.pdf"), "a.pdf": SCAN})
    context = inside(kb)
    [checkout] = context.store.checkouts.all()

    refresh(context, survey(context, checkout, [checkout]).differences)

    assert [version["path"] for version in kb.call("get_work", id="smith2004")["versions"]] == ["a.pdf"]


def paths_in(kb, project):
    return sorted(item["id"].rpartition("/")[2] for item in kb.call("list_items", project=project)["results"])


@pytest.mark.parametrize("by_name", [True, False])
def test_an_export_moves_no_file_out_of_another_project(kb, write, by_name):
    payroll = write({"pay.pdf": SCAN}, "hr") / "pay.pdf"
    kb.add(payroll.parent, project="hr")
    folder = write({"library.bib": entry(file=payroll)})

    report = kb.add(folder / "library.bib" if by_name else folder, project="open", tags={"topic": "tides"})

    assert paths_in(kb, "open") == ["library.bib", "smith2004"]
    assert "topic" not in kb.get(payroll.as_uri())["tags"]
    assert report["warnings"] == [
        "library.bib: 1 attached file is not in its project, and not joined: pay.pdf. "
        "To move a file, add it by name and name the project."
    ]


def test_a_library_that_is_moved_to_another_project_takes_its_files_along(kb, write):
    export = write({"library.bib": entry(file="../papers/a.pdf"), "../papers/a.pdf": SCAN}) / "library.bib"
    kb.add(export, project="draft")

    assert kb.add(export, project="thesis")["warnings"] == []
    assert paths_in(kb, "draft") == []
    assert pdf_name(kb) == "a.pdf"


@pytest.mark.parametrize("pattern", ["", "**/*.bib"])
def test_an_export_that_is_met_in_a_folder_keeps_to_it_and_to_its_ignore_rules(kb, write, pattern):
    write({"tax.pdf": SCAN}, "private")
    export = entry(file="../../private/tax.pdf;../ignored/deep/x.pdf;y.pdf;../papers/a.pdf")
    files = dict.fromkeys(["ignored/deep/x.pdf", "bib/y.pdf", "papers/a.pdf"], SCAN)
    folder = write({"bib/library.bib": export, ".lorewellignore": "ignored/\ny.pdf\n"} | files)

    report = kb.add(folder / pattern)

    assert [version["id"] for version in kb.call("get_work", id="smith2004")["versions"]] == [
        (folder / "papers/a.pdf").as_uri()
    ]
    assert report["warnings"] == [
        "bib/library.bib: 3 attached files are outside the folder that was added, or ignored in it: tax.pdf, x.pdf, "
        f"y.pdf. To bring in all that it attaches, add {folder / 'bib' / 'library.bib'} by name."
    ]
    assert kb.add(folder / "bib" / "library.bib")["added"] == 3
    assert kb.add(folder / pattern)["warnings"] == []
