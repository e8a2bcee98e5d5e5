from tests.support import shelves


def test_works_lists_and_exports_a_selection(kb, cli, tmp_path):
    shelves.fill(kb, tmp_path)
    listed = cli("works", "--surname", "smith", "-t", "year>=2003").stdout
    assert listed == "@smith2004  Smith and Chen 2004  Caffeine and sleep  The Lancet  [PDF]\n"
    exported = cli("works", "--year", "..2000", "--format", "bibtex").stdout
    assert (exported.count("@"), exported.startswith("@book{muller1999,")) == (1, True)


def test_compare_shows_each_chosen_source(kb, cli, tmp_path):
    files = shelves.fill(kb, tmp_path)
    shown = cli(
        "compare", "Does caffeine delay sleep?", "--id", "@smith2004", "--id", files["loose"], "--passages", "1"
    )
    assert shown.stdout.splitlines() == [
        "Smith and Chen 2004  @smith2004",
        "    page 2: Caffeine delays the onset of sleep by forty minutes. The effect is dose-dependent.",
        "",
        "harbour  silent",
    ]
    assert "No stance was judged" in shown.stderr
