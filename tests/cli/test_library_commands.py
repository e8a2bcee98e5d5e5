from tests.support import shelves


def test_works_lists_and_exports_a_selection(kb, cli, tmp_path):
    shelves.fill(kb, tmp_path)
    listed = cli("works", "--surname", "smith", "-t", "year>=2003").stdout
    assert listed == "@smith2004  Smith and Chen 2004  Caffeine and sleep  The Lancet  [PDF]\n"
    exported = cli("works", "--year", "..2000", "--format", "bibtex").stdout
    assert (exported.count("@"), exported.startswith("@book{muller1999,")) == (1, True)


def test_a_repeated_flag_adds_up_or_is_refused_and_near_venues_are_named(kb, cli, tmp_path):
    shelves.fill(kb, tmp_path)
    listed = cli("works", "--collection", "Harbours", "--collection", "Sleep").stdout
    assert [line.split()[0] for line in listed.splitlines()] == ["@smith2004", "@berg2010"]
    assert "--year takes one value" in cli("works", "--year", "1999", "--year", "2004", status=2).stderr
    assert "such as 'The Lancet'" in cli("works", "--venue", "lance").stderr
    shown = cli("compare", "silts", "--folder", tmp_path / "papers", "--folder", tmp_path / "loose", "-n", "1").stdout
    assert (shown.splitlines()[0], shown.splitlines()[-1]) == ("harbour", "Not read: @smith2004")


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
