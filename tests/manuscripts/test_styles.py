import json

import pytest

from lorewell.core.errors import InputError, NotFoundError
from tests.support.libraries import record

JOURNAL = {"container_title": "Coastal Notes", "volume": "12", "issue": "3", "page": "211-219"}
RECORDS = {
    "tides": record("Tides of the sound", **JOURNAL, DOI="10.5555/tides", custom={"shelf": "4"}),
    "banks": record("Banks at low water", **JOURNAL),
    "berg": record("Dunes", ["van der Berg, Jan-Peter"], 1998, type="book", publisher="Strand Press", edition="2"),
    "many": record("Do <i>Arenicola</i> dig?", ["Ito, Haru", "Abe, Ken", "Öst, Eva", "Ray, Al"], 2019, **JOURNAL),
    "rival": record("Worm casts", ["Ito, Haru", "Zed, Max", "Öst, Eva", "Ray, Al"], 2019, **JOURNAL),
    "lee1": record("Gulls", ["Lee, Ann"], 2001, type="book"),
    "lee2": record("Terns", ["Lee, Bo"], 2002, type="book"),
    "page": {"type": "webpage", "title": "Tide tables", "URL": "https://example.org/tides"},
    "edited": {"type": "book", "title": "Shores", "editor": [{"family": "Marsh", "given": "Ada"}], "issued": "2020"},
    "cut": record("Reefs", [], 2003, type="book")
    | {"author": [{"family": "Kay", "given": "Jo"}, {"literal": "others"}]},
}
OWN_STYLE = """<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
  <info><title>Titles</title></info>
  <citation><layout prefix="(" suffix=")"><text variable="title" text-case="uppercase"/></layout></citation>
</style>"""


@pytest.fixture
def export(kb, write):
    """A function that exports a text as Markdown, and returns its paragraphs without the headings."""
    kb.add(write({"library.json": json.dumps([{"id": key} | csl for key, csl in RECORDS.items()])}))

    def paragraphs(text, style=None):
        kb.put(text, id="review")
        content = kb.call("export_note", id="review", style=style)["content"]
        return [paragraph for paragraph in content.strip().split("\n\n") if not paragraph.startswith("#")]

    return paragraphs


def test_an_entry_is_as_each_style_prescribes(export):
    link = "<https://doi.org/10.5555/tides>"
    entries = {
        "apa": f"Smith, A., & Chen, W. (2004). Tides of the sound. *Coastal Notes*, *12*(3), 211–219. {link}",
        "chicago": f"Smith, Anna, and Wei Chen. 2004. “Tides of the Sound.” *Coastal Notes* 12 (3): 211–19. {link}.",
        "mla": "Smith, Anna, and Wei Chen. “Tides of the Sound.” *Coastal Notes*, vol. 12, no. 3, 2004, pp. 211–19, "
        f"{link}.",
        "harvard": "Smith, A. and Chen, W. (2004) “Tides of the sound,” *Coastal Notes*, 12(3), pp. 211–219. "
        f"Available at: {link}.",
        "ieee": r"\[1\] A. Smith and W. Chen, “Tides of the sound,” *Coastal Notes*, vol. 12, no. 3, pp. 211–219, "
        "2004, doi: [10.5555/tides](https://doi.org/10.5555/tides).",
        "vancouver": r"1\. Smith A, Chen W. Tides of the sound. Coastal Notes. 2004;12(3):211–9. "
        "doi:[10.5555/tides](https://doi.org/10.5555/tides)",
        "nature": r"1\. Smith, A. & Chen, W. Tides of the sound. *Coastal Notes* **12**, 211–219 (2004).",
    }
    assert {style: export("[@tides]", style)[1] for style in entries} == entries


def test_works_that_would_be_cited_alike_are_told_apart(export):
    citations, *entries = export("[@tides; @banks] [@many] [@rival] [@lee1; @lee2]")
    assert citations == (
        "(Smith & Chen, 2004a, 2004b) (Ito, Abe, et al., 2019) (Ito, Zed, et al., 2019) (A. Lee, 2001; B. Lee, 2002)"
    )
    assert [entry[:41] for entry in entries[-2:]] == [
        "Smith, A., & Chen, W. (2004a). Banks at l",
        "Smith, A., & Chen, W. (2004b). Tides of t",
    ]


def test_odd_records_are_cited_and_sorted(export):
    assert export("@berg [pp. 3-5] [see @page; -@edited] [@cut] [@many]") == [
        "van der Berg (1998, pp. 3–5) (see *Tide Tables*, n.d.; 2020) (Kay et al., 2003) (Ito et al., 2019)",
        "Ito, H., Abe, K., Öst, E., & Ray, A. (2019). Do *Arenicola* dig? *Coastal Notes*, *12*(3), 211–219.",
        "Kay, J. et al. (2003). *Reefs*.",
        "Marsh, A. (Ed.). (2020). *Shores*.",
        "*Tide tables*. (n.d.). Retrieved <https://example.org/tides>",
        "van der Berg, J.-P. (1998). *Dunes* (2nd ed.). Strand Press.",
    ]


def test_numbers_follow_the_text_and_runs_of_them_collapse(export):
    text = "One [@lee2]. @many agree [@berg; @lee2; @many; @page]. Then [@page; @lee2]."
    assert export(text, "vancouver")[0] == "One (1). Ito et al. (2) agree (1–4). Then (1,4)."
    assert export(text, "nature")[0].startswith("One<sup>1</sup>. Ito et al.<sup>2</sup> agree<sup>1–4</sup>.")


def test_a_style_of_notes_makes_footnotes_among_the_writers_own(export):
    text = '"Sand" [@berg, p. 3]. Again [@berg, p. 3].[^x] @berg [p. 9] too.\n\n[^x]: See [@lee1].'
    paragraphs = export(text, "chicago-notes-bibliography-subsequent-ibid")
    assert paragraphs[0] == '"Sand."[^1] Again.[^2][^3] van der Berg[^4] too.'
    assert paragraphs[-4:] == [
        "[^1]: Jan-Peter van der Berg, *Dunes*, 2nd ed. (Strand Press, 1998), 3.",
        "[^2]: Ibid.",
        "[^3]: See Ann Lee, *Gulls* (2001).",
        "[^4]: Van der Berg, *Dunes*, 9.",
    ]


def test_a_repeated_author_becomes_a_dash_where_the_style_says(export):
    assert export("[@tides] [@banks]", "mla")[2].startswith("———. “Tides of the Sound.”")


def test_front_matter_gives_the_style_the_language_and_uncited_works(export):
    paragraphs = export("---\ncsl: styles/apa.csl\nlang: de\nnocite: |\n  @lee1\n---\n[@page, p. 2]")
    assert paragraphs[:2] == ["(*Tide tables*, o.\xa0J., S. 2)", "Lee, A. (2001). *Gulls*."]


def test_a_style_may_be_dependent_or_given_as_text(export):
    assert export("[@lee1]", "Nature Physics")[0] == "<sup>1</sup>"
    assert export("[@lee1]", OWN_STYLE) == ["(GULLS)"]


def test_what_a_style_asks_for_in_vain_is_warned_of(kb, export):
    export("[@lee1]")
    style = OWN_STYLE.replace("<citation>", '<citation collapse="year-suffix-ranged">')
    assert kb.call("export_note", id="review", style=style)["warnings"][0] == (
        "This style asks for ranges such as 2004a–c, which is not done. Check those places by eye."
    )


def test_two_records_of_one_work_keep_their_own_entries_with_a_warning(kb, write):
    twins = [{"id": key} | record(DOI="10.5555/twin") for key in ("one", "two")]
    kb.add(write({"twins.json": json.dumps(twins)}))
    kb.put("[@one] [@two] [@ONE]", id="review")
    reply = kb.call("export_note", id="review", style="vancouver")
    assert reply["content"].startswith("(1) (2) (1)")
    assert reply["warnings"] == ["These keys seem to be one work, but each gets an entry: one and two."]


def test_a_fault_with_a_packaged_style_is_not_blamed_on_it(export, monkeypatch):
    monkeypatch.setattr("lorewell.manuscripts.typesetting.Typesetter.manuscript", lambda self: {}["ours"])
    with pytest.raises(KeyError, match="ours"):
        export("[@lee1]", "apa")


def test_a_typed_notes_title_is_exported_unless_it_opens_with_one(kb):
    kb.call("put", id="review", title="On tides", content="They turn.")
    assert kb.call("export_note", id="review")["content"] == "---\ntitle: On tides\n---\n\nThey turn.\n"
    kb.call("put", id="review", content="# Tides\n\nThey turn.")
    assert kb.call("export_note", id="review")["content"] == "# Tides\n\nThey turn.\n"


def test_a_wrong_style_is_refused_with_the_cause(export):
    with pytest.raises(NotFoundError, match="Did you mean vancouver"):
        export("[@lee1]", "vancover")
    for style, message in [
        ("<style", "not valid XML"),
        ("<html/>", "not a CSL style"),
        (OWN_STYLE.replace('variable="title"', 'macro="gone"'), "calls the macro 'gone'"),
        (OWN_STYLE.replace("<text ", "<unheard-of "), "could not be applied"),
    ]:
        with pytest.raises(InputError, match=message):
            export("[@lee1]", style)
