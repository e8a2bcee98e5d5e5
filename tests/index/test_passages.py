import random

import pytest

from lorewell.core.types import MARKDOWN, PLAIN
from lorewell.index import definition_nodes
from lorewell.index.splitting import SIZE, split
from lorewell.text.languages import code_type


def places(text, content_type):
    return [(p.location.start_line, p.location.end_line, p.location.heading) for p in split(text, content_type)]


def test_markdown_is_cut_at_its_own_headings():
    text = (
        "---\ntitle: x\n---\nBefore.\n\n# Top\n\n## The `first` [part](x.md)\n\n```sh\n# a comment\n```\n\n"
        "> # quoted\n\n### Deep\nText.\n\nSecond\n------\nEnd.\n"
    )
    assert places(text, MARKDOWN) == [
        (1, 4, ""),
        (6, 14, "Top > The first part"),
        (16, 17, "Top > The first part > Deep"),
        (19, 21, "Top > Second"),
    ]


def test_code_is_cut_at_definitions_and_a_long_class_at_its_methods():
    body = "        x = 1\n" * 50
    text = (
        'import os\nNOTE = "é\\ndef fake(): pass"\n\n# About f.\n@wrap(\n    1,\n)\ndef f():\n    pass\n\n'
        f"class Long:\n    size = 1\n\n    def a(self):\n{body}\n    def b(self):\n{body}\nf()\n"
    )
    assert places(text, "text/x-python") == [
        (1, 2, ""),
        (4, 9, "f"),
        (11, 12, "Long"),
        (14, 64, "Long.a"),
        (66, 116, "Long.b"),
        (118, 118, ""),
    ]
    assert [p.names for p in split(text, "text/x-python")] == [(), ("f",), ("Long",), ("Long.a",), ("Long.b",), ()]


SAMPLES = {
    "a.sh": ("greet() {\n echo hi\n}\n", ["greet"]),
    "a.c": ("struct P { int x; };\nstatic char *name(struct P p) { return 0; }\n", ["P", "name"]),
    "a.cpp": ("class A { int f() { return 1; } };\nint &A::g() { return x; }\n", ["A", "A.f", "A.g"]),
    "a.cs": ("class A { void F() {} }\n", ["A", "A.F"]),
    "a.go": ("package a\ntype T struct{}\nfunc (t T) M() {}\nfunc F() {}\n", ["T", "T.M", "F"]),
    "a.java": ("class A { void f() {} }\n", ["A", "A.f"]),
    "a.js": ("export const f = () => 1;\nconst n = 2;\nclass A { m() {} }\n", ["f", "A", "A.m"]),
    "a.kt": ("class A {\n fun m() {}\n}\nfun f() {}\n", ["A", "A.m", "f"]),
    "a.php": ("<?php\nclass A { function m() {} }\nfunction f() {}\n", ["A", "A.m", "f"]),
    "a.py": ("async def f():\n    def g(): pass\n", ["f", "f.g"]),
    "a.rb": ("module M\n  def self.f\n  end\nend\n", ["M", "M.f"]),
    "a.rs": ("struct S<T>(T);\nimpl<T> S<T> { fn m() {} }\nmod other;\n", ["S", "S.m"]),
    "a.swift": ("struct A {\n func m() {}\n}\n", ["A", "A.m"]),
    "a.ts": ("interface I {}\nexport function f<T>(x: T) {}\n", ["I", "f"]),
    "a.tsx": ("const View = () => <p>hi</p>;\n", ["View"]),
    "a.lua": ("local function f()\nend\n", ["f"]),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_definitions_are_named_in_each_language(name):
    code, expected = SAMPLES[name]
    assert [name for passage in split(code, code_type(name)) for name in passage.names] == expected


def test_every_grammar_has_a_sample():
    assert {f"text/x-{language}" for language in definition_nodes.BLOCKS} <= set(map(code_type, SAMPLES))


@pytest.mark.parametrize("content_type", [MARKDOWN, PLAIN, "text/x-python", "text/x-javascript"])
def test_passages_cover_any_text_and_give_its_true_lines(content_type):
    rng = random.Random(1)
    pieces = ["# H\n", "## I\n", "---\n", "```\n", "\n", "\r\n", "\r", "\x0c", "\u2028", "word ", "End. ", "x" * 1500]
    pieces += ["def f():\n", "    y = 1\n", "class C:\n", "function g() {", "}", "@d\n", "語" * 300, "a b " * 200]
    for _ in range(150):
        text = "".join(rng.choices(pieces, k=rng.randrange(60)))
        passages = split(text, content_type)
        lines = text.split("\n")
        assert "".join("".join(p.text for p in passages).split()) == "".join(text.split())
        for passage in passages:
            assert len(passage.text) <= SIZE
            assert passage.text in "\n".join(lines[passage.location.start_line - 1 : passage.location.end_line])


@pytest.mark.parametrize(
    ("name", "definition", "use"),
    [
        ("a.scala", "sealed trait Tide extends Level", "val tide: Tide = Tide.of(tide)"),
        ("a.ex", "defmodule Sea.Tide do", "tide = Tide.of(tide)"),
        ("a.hs", "newtype Tide = Level Int", "tide :: Tide -> Tide"),
        ("a.zig", "pub const Tide = packed struct {", "const tide: Tide = Tide.of(tide);"),
        ("a.lua", "function M.Tide(level, hour)", "tide = Tide(tide)"),
    ],
)
def test_a_definition_comes_first_in_a_language_without_a_grammar(kb, write, name, definition, use):
    kb.add(write({name: definition, f"tide-{name}": use}))
    assert kb.find("Tide")["results"][0]["path"] == name
