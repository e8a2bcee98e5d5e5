"""go vet and golangci-lint in a review. The code imports nothing, so that Go has no library to compile first."""

import pytest

from tests.standards.linters.reading import by_path, linted, snapshot, statuses

CLEAN = "package shop\n\nfunc Total(price int) int {\n\treturn price\n}\n"
FAULTY = "package shop\n\nfunc Total(price int) int {\n\tprice = price\n\treturn price\n}\n"
GOLANGCI = """
version: "2"
linters:
  default: none
  enable: [govet, misspell]
  exclusions:
    paths: [made/]
issues:
  fix: true
output:
  formats:
    html:
      path: report.html
"""


@pytest.fixture(autouse=True)
def _module(installed, project, monkeypatch, tmp_path):
    installed("go")
    monkeypatch.setenv("GOLANGCI_LINT_CACHE", str(tmp_path / "cache"))
    project({"api/go.mod": "module example.test/shop\n\ngo 1.21\n", "api/shop.go": CLEAN})


def test_vet_judges_unsaved_code_even_when_its_report_is_cached(review):
    for _ in range(2):
        reply = review("api/shop.go", FAULTY, previous=CLEAN)
        assert (statuses(reply), linted(reply)) == ({"go-vet": "checked"}, [(4, "go-vet:assign", "warning")])


def test_vet_tells_files_that_it_checked_from_those_that_are_not_built_or_do_not_compile(project, cli):
    broken = "package broken\n\nvar Size int = missing\n"
    project({"api/cart/shop.go": FAULTY, "api/old.go": "//go:build never\n\n" + FAULTY, "api/broken/a.go": broken})
    reviews = by_path(cli("review", "api", "--json", linters="auto"))
    assert linted(reviews["api/cart/shop.go"]) == [(4, "go-vet:assign", "warning")]
    assert (linted(reviews["api/shop.go"]), statuses(reviews["api/shop.go"])) == ([], {"go-vet": "checked"})
    assert statuses(reviews["api/old.go"]) == {"go-vet": "ignored"}
    assert statuses(reviews["api/broken/a.go"]) == {"go-vet": "failed"}


@pytest.mark.parametrize("version", ["1.21", "1.999.0"])
def test_neither_a_module_nor_a_toolchain_is_downloaded(project, review, site, monkeypatch, version):
    monkeypatch.setenv("GOPROXY", site.origin)
    monkeypatch.setenv("GOFLAGS", "-mod=mod")
    importer = 'package shop\n\nimport _ "example.test/absent"\n'
    top = project({"api/go.mod": f"module example.test/shop\n\ngo {version}\n", "api/shop.go": importer})
    before = snapshot(top)
    assert statuses(review("api/shop.go")) == {"go-vet": "failed"}
    assert (site.requests, snapshot(top)) == ([], before)


def test_golangci_lint_takes_the_place_of_vet_and_writes_nothing(project, installed, cli):
    installed("golangci-lint")
    top = project({".golangci.yml": GOLANGCI, "api/shop.go": CLEAN + "\n// We recieve it.\n", "api/made/a.go": FAULTY})
    before = snapshot(top)
    reviews = by_path(cli("review", "api", "--json", linters="auto"))
    assert statuses(reviews["api/shop.go"]) == {"golangci-lint": "checked"}
    assert linted(reviews["api/shop.go"]) == [(7, "golangci-lint:misspell", "warning")]
    assert statuses(reviews["api/made/a.go"]) == {"golangci-lint": "ignored"}
    assert snapshot(top) == before


def test_vet_stands_in_for_golangci_lint_on_unsaved_code(project, installed, review):
    installed("golangci-lint")
    project({".golangci.yml": GOLANGCI})
    reply = review("api/shop.go", FAULTY)
    assert statuses(reply) == {"golangci-lint": "not_run", "go-vet": "checked"}
    assert linted(reply) == [(4, "go-vet:assign", "warning")]
