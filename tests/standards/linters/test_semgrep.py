"""Semgrep in a review. It takes seconds to start, so one run shows much."""

from tests.standards.linters.reading import by_path, linted, snapshot, statuses

RULES = """
rules:
  - id: no-refund
    languages: [python]
    severity: ERROR
    message: Refunds go through the ledger
    pattern: refund(...)
    fix: ledger()
    paths:
      include: [/src/]
  - id: no-eval
    languages: [python]
    severity: INFO
    message: Do not evaluate
    metadata:
      cwe: ["CWE-94: Code Injection"]
    pattern: eval(...)
"""


def test_the_staged_text_is_scanned_with_the_projects_rules(project, installed, git, cli):
    installed("semgrep")
    project({".semgrep/shop.yml": RULES, ".semgrepignore": "made/\n", "src/pay.py": "refund(1)\n"})
    git("add", ".")
    git("commit", "-m", "Start")
    project({"src/pay.py": "refund(1)\nrefund(2)\neval(formula)\n", "made/a.py": "eval(a)\n", "b.py": "refund(3)\n"})
    git("add", ".")
    top = project({"src/pay.py": "pass\n"})
    before = snapshot(top)
    reviews = by_path(cli("review", "--staged", "--json", status=1, linters="auto"))
    assert linted(reviews["src/pay.py"]) == [(2, "semgrep:no-refund", "error")]
    assert (linted(reviews["b.py"]), statuses(reviews["b.py"])) == ([], {"semgrep": "checked"})
    assert statuses(reviews["made/a.py"]) == {"semgrep": "ignored"}
    assert snapshot(top) == before


def test_rules_that_may_download_others_are_not_run(project, installed, review):
    installed("semgrep")
    project({".semgrep.yml": "rules:\n  - id: both\n    mode: join\n"})
    notices = review("a.py", "size = 1\n")["notices"]
    assert "semgrep failed: .semgrep.yml has a rule in join mode, which may download others." in notices
