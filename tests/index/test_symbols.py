"""Which definitions are seen in code."""

import pytest

from lorewell.index import symbols
from lorewell.index.splitting import split
from lorewell.text.languages import GRAMMARS

# For each language: some code, the names at which it is cut, and those that only the full outline has.
SAMPLES = {
    "bash": ("LIMIT=1\nexport HOME_DIR=2\nrun() { inner=1; }\n", "run", "LIMIT HOME_DIR"),
    "c": (
        "#define LIMIT 1\ntypedef int (*Hook)(int);\nstatic int a = 1, b;\nint run(void) { int inner; }\n",
        "run",
        "LIMIT Hook a b",
    ),
    "cpp": ("using Id = int;\nclass A { void run(); int size; };\n", "A", "Id A.run A.size"),
    "csharp": (
        "class A { const int Limit = 1; int Size { get; } void F() { var inner = 1; } }",
        "A A.F",
        "A.Limit A.Size",
    ),
    "go": (
        "package a\nconst (\n\tA = iota\n\tB\n)\nvar x, y = 1, 2\ntype Id = int\n"
        "func (t *Tree[K]) Walk() { var inner int }\n",
        "Tree.Walk",
        "A B x y Id",
    ),
    "java": ("class A { static final int LIMIT = 1; void f() { int inner = 1; } }", "A A.f", "A.LIMIT"),
    "javascript": (
        "const fs = require('fs');\nconst names = rows.map((row) => row.name);\nTree.prototype.walk = function () {};\n"
        "exports.load = () => { const inner = 1; };\napp.use = function use() {};\nconst api = { get: () => 1 };\n",
        "Tree.walk load",
        "names app.use api api.get",
    ),
    "kotlin": ("typealias Id = Int\nconst val LIMIT = 1\nfun run() { val inner = 1 }\n", "run", "Id LIMIT"),
    "php": ("<?php\nconst LIMIT = 1;\nclass A { public $size; }\n", "A", "LIMIT A.size"),
    "python": ("type Id[T] = int\nA = B = 1\nc, d = 1, 2\nos.e = 1\ndef run():\n    inner = 1\n", "run", "Id A B c d"),
    "ruby": ("LIMIT = 1\ndef run\n  inner = 1\nend\n", "run", "LIMIT"),
    "rust": ("const LIMIT: u8 = 1;\ntype Id = u8;\ntrait T { fn run(); }\n", "T", "LIMIT Id T.run"),
    "swift": ("typealias Id = Int\nlet limit = 1\nfunc run() { let inner = 1 }\n", "run", "Id limit"),
    "tsx": (
        "export const Row = React.memo(() => <p />);\nconst Box = memo(forwardRef<A, B>(function (p, ref) {}));\n",
        "Row Box",
        "",
    ),
    "typescript": (
        "export const LIMIT = 1;\ntype Id = string;\nclass A { handle = () => 1; }\ndeclare function f(): void;\n",
        "Id A",
        "LIMIT A.handle f",
    ),
}


@pytest.mark.parametrize("language", GRAMMARS)
def test_the_full_outline_adds_constants_and_aliases_but_no_local_variable(language):
    code, blocks, others = SAMPLES[language]
    assert [symbol.name for symbol in symbols.flattened(symbols.outline(code, language))] == blocks.split()
    names = [symbol.name for symbol in symbols.flattened(symbols.full_outline(code, language))]
    assert sorted(names) == sorted(blocks.split() + others.split())


def test_constants_stay_together_in_one_passage():
    code = "const A = 1;\nconst B = [1].map((n) => n);\nexport const Row = memo(() => 1);\n"
    passages = split(code, "text/x-javascript")
    assert [(each.location.start_line, each.location.heading) for each in passages] == [(1, ""), (3, "Row")]


@pytest.mark.parametrize(
    "code",
    [
        "export const Badge = React.memo(({ level }) => { return level; });",
        "export const Badge = forwardRef<HTMLInputElement>((props, ref) => { return 1; });",
        "const Badge: FC<Props> = observer(function () { return 1; });",
        "const Badge = memo(forwardRef((props, ref) => 1)) as Component;",
        "const Badge = Object.assign(forwardRef((props, ref) => 1), { Dot });",
        "const Badge = withTheme((props) => 1);",
        "const Badge = connect(mapState)((props) => 1);",
        "const Badge = styled.span<Props>`\n  color: teal;\n`;",
        "const Badge = styled(Chip)({ color: 'teal' });",
        "export default memo(forwardRef(function Badge(props, ref) { return 1; }));",
    ],
)
def test_a_component_is_named_whatever_wraps_it(code):
    assert [passage.location.heading for passage in split(code, "text/x-tsx")] == ["Badge"]
    assert [symbol.name for symbol in symbols.full_outline(code, "tsx")] == ["Badge"]
