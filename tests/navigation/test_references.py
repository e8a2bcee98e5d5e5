"""Finding the definitions and references of a name."""

import pytest

from lorewell import InputError
from lorewell.text.languages import GRAMMARS

# A line that refers to `ship` ends in its role and the symbol around it. The others must not be found.
SAMPLES = {
    "bash": (
        "a.sh",
        """
        ship() { :; }                        => definition ship
        # ship it
        run() {
          echo "ship" 'ship' ship_all
          ship now                           => call run
          x=$(ship)                          => call run
          trap ship EXIT                     => use run
        }
        """,
    ),
    "c": (
        "a.c",
        """
        int ship(int);                       => definition ship
        int ship(int n) { return n; }        => definition ship
        void run(struct S *s) { /* ship */
          puts("ship");
          s->ship(1);                        => call run
          apply(ship);                       => use run
        }
        """,
    ),
    "cpp": (
        "a.cpp",
        """
        using dock::ship;                    => import
        void Dock::ship() {}                 => definition Dock.ship
        void run() { // ship
          a::b::ship<int>("ship");           => call run
          dock.ship<int>();                  => call run
          ship::other();                     => use run
        }
        """,
    ),
    "csharp": (
        "a.cs",
        """
        using Dock.ship;                     => import
        class A { // ship
          void ship() {}                     => definition A.ship
          void Run() { Log("ship");
            dock?.ship();                    => call A.Run
            dock.ship<int>();                => call A.Run
            new Dock.ship();                 => call A.Run
            Apply(ship);                     => use A.Run
          }
        }
        """,
    ),
    "go": (
        "a.go",
        """
        package a // ship
        type I interface{ ship() }           => definition I.ship
        func (d *Dock[T]) ship() {}          => definition Dock.ship
        func (d Dock) Run() {
          log("ship", `ship`)
          defer d.ship()                     => call Dock.Run
          ship[int](1)                       => call Dock.Run
          apply(d.ship)                      => use Dock.Run
        }
        """,
    ),
    "java": (
        "A.java",
        """
        import static dock.Dock.ship;        => import
        class A { /** ship */
          void ship() {}                     => definition A.ship
          void run() { log("ship");
            dock.ship();                     => call A.run
            new a.ship<X>();                 => call A.run
            ship.other();                    => use A.run
            apply(A::ship);                  => use A.run
          }
        }
        """,
    ),
    "javascript": (
        "a.js",
        """
        const { ship: send } = require("ship");   => import
        Dock.prototype.ship = function () {};     => definition Dock.ship
        function run() { // ship
          log("ship", `ship`, /ship/);
          log(`${ship()}`);                       => call run
          new docks.ship();                       => call run
          send();                                 => call run
          return { ship };                        => use run
        }
        """,
    ),
    "kotlin": (
        "a.kt",
        """
        import dock.ship as send             => import
        fun ship() {}                        => definition ship
        fun run() { // ship
          log("ship")
          dock?.ship { }                     => call run
          send()                             => call run
          a ship b                           => call run
          log("$ship")                       => use run
        }
        """,
    ),
    "php": (
        "a.php",
        """
        <?php // ship
        use function Dock\\ship;             => import
        function ship() {}                   => definition ship
        function run() { log('ship');
          $dock->ship();                     => call run
          Dock::ship();                      => call run
          \\Dock\\ship();                    => call run
          new ship();                        => call run
          ship::other();                     => use run
        }
        """,
    ),
    "python": (
        "a.py",
        """
        from dock import ship as send        => import
        class Dock:  # ship
            def ship(self):                  => definition Dock.ship
                "ship"
            @ship                            => call Dock.run
            def run(self):
                log(f"é ship {self.ship()}") => call Dock.run
                send(shipping)               => call Dock.run
                ship.other()                 => use Dock.run
                apply(self.ship)             => use Dock.run
        ship()                               => call
        """,
    ),
    "ruby": (
        "a.rb",
        """
        class Dock # ship
          def ship; end                      => definition Dock.ship
          def run
            log "ship"
            ship                             => call Dock.run
            dock.ship 1                      => call Dock.run
            ship.other                       => use Dock.run
          end
        end
        """,
    ),
    "rust": (
        "a.rs",
        """
        use dock::{ship as send};            => import
        impl Dock { // ship
          fn ship() {}                       => definition Dock.ship
          fn run() { log("ship");
            Dock::ship::<u8>();              => call Dock.run
            assert!(dock.ship());            => call Dock.run
            send();                          => call Dock.run
            apply(ship);                     => use Dock.run
          }
        }
        """,
    ),
    "swift": (
        "a.swift",
        """
        import ship                          => import
        func ship() {}                       => definition ship
        func run() { // ship
          log("ship")
          try dock?.ship(to: 1)              => call run
          let n = 1 + ship(2)                => call run
          apply(ship)                        => use run
        }
        """,
    ),
    "tsx": (
        "a.tsx",
        """
        import { ship } from "./ship";                 => import
        export const View = React.memo(() => {
          const a = <p title="ship">ship</p>;
          const b = <docks.ship />;                    => call View
          return <a onClick={ship} />;                 => use View
        });
        """,
    ),
    "typescript": (
        "a.ts",
        """
        export { ship as send } from "./ship";         => import
        export const ship = async <T>(x: T) => x;      => definition ship
        class A { // ship
          run = async () => {
            await ship<number>(1);                     => call A.run
            this.ship!();                              => call A.run
            send();
            let f: typeof ship;                        => use A.run
          };
        }
        """,
    ),
}


def references(kb, name, **arguments):
    reply = kb.call("find_references", name=name, **arguments)
    return [(each["path"], each["line"], each["role"], each["symbol"]) for each in reply["results"]]


@pytest.mark.parametrize("language", GRAMMARS)
def test_roles_and_enclosing_symbols_in_each_language(kb, add, language):
    path, sample = SAMPLES[language]
    code = []
    expected = []
    for number, line in enumerate(sample.splitlines()[1:], start=1):
        text, _, verdict = line.removeprefix(" " * 8).rpartition(" => ")
        role, _, symbol = verdict.partition(" ")
        if role in ("definition", "call", "import", "use"):
            expected.append((path, number, role, symbol))
            code.append(text.rstrip())
        else:
            code.append(line.removeprefix(" " * 8))
    add({path: "\n".join(code)})
    assert sorted(references(kb, "ship")) == expected
    assert kb.call("find_references", name="ship")["unparsed"] == []


DOCKS = {
    "a_user.py": "from dock import Dock\n\n\ndef run(dock):\n    dock.ship(dock.ship())\n",
    "dock.py": "class Dock:\n    def ship(self): ...\n\n\nclass Yard:\n    def ship(self): ...\n",
    "guide.md": "Call ship().\n",
}


@pytest.mark.databases
def test_definitions_come_first_and_the_reply_says_that_it_goes_by_name(kb, add):
    root = add(DOCKS)
    reply = kb.call("find_references", name="Dock.ship()")
    assert reply["results"] == [
        {
            "id": (root / "dock.py").as_uri(),
            "path": "dock.py",
            "line": 2,
            "role": "definition",
            "symbol": "Dock.ship",
            "text": "    def ship(self): ...",
        },
        {
            "id": (root / "a_user.py").as_uri(),
            "path": "a_user.py",
            "line": 5,
            "role": "call",
            "symbol": "run",
            "text": "    dock.ship(dock.ship())",
        },
    ]
    assert "by name, not by type" in reply["note"]
    assert (reply["partial"], reply["warnings"]) == (False, [])


def test_roles_and_pages(kb, add):
    add(DOCKS)
    assert references(kb, "ship", roles="call") == [("a_user.py", 5, "call", "run")]
    first = kb.call("find_references", name="ship", limit=1)
    assert first["totals"] == {"definition": 2, "call": 1, "import": 0, "use": 0}
    assert first["warnings"] == ["These are references 1-1 of 3. For the next, ask again with offset=1."]
    assert references(kb, "ship", limit=1, offset=1) == [("dock.py", 6, "definition", "Yard.ship")]


def test_files_that_could_not_be_parsed_are_named(kb, add):
    add(
        {
            "a.lua": "ship()\n",
            "b.lua": "shipping()\n",
            "broken.py": "ship()\n\n\nx = = ) 1\n",
            "wide.py": "ship()\n" + "x = 1\n" * 5000 + "y = [" + "1, " * 7000 + "]\n",
        }
    )
    reply = kb.call("find_references", name="ship")
    assert {file["path"]: file["reason"] for file in reply["unparsed"]} == {
        "a.lua": "there is no grammar for lua",
        "broken.py": "it was read in part, as the grammar fails at line 4",
        "wide.py": "it is too large, or its lines are too long",
    }
    assert (references(kb, "ship"), reply["partial"]) == ([("broken.py", 1, "call", "")], True)


@pytest.mark.parametrize(
    ("path", "code", "name"),
    [
        ("a.js", "const $el = () => 1;\n$el();\n", "$el"),
        ("a.js", "class A { #hide() {}\n run() { this.#hide(); } }\n", "#hide"),
        ("a.rb", "def empty?; end\nlist.empty?\n", "empty?"),
        ("a.sh", "set-up() { :; }\nset-up\n", "set-up"),
        ("a.py", "def größe(): ...\ngröße()\n", "größe"),
    ],
)
def test_names_with_unusual_characters(kb, add, path, code, name):
    add({path: code})
    assert [(line, role) for _, line, role, _ in references(kb, name)] == [(1, "definition"), (2, "call")]


def test_what_is_not_a_name_is_refused(kb):
    with pytest.raises(InputError, match="is not a name"):
        kb.call("find_references", name="who calls ship")


@pytest.mark.databases
def test_references_are_those_of_the_callers_checkout(kb, two_checkouts, monkeypatch):
    main, feature = two_checkouts(DOCKS)
    (feature / "a_user.py").write_text("def sail(dock):\n    dock.launch()\n")
    kb.add([main, feature])
    monkeypatch.chdir(main)
    assert references(kb, "launch") == []
    monkeypatch.chdir(feature)
    assert references(kb, "launch") == [("a_user.py", 2, "call", "sail")]
    assert references(kb, "ship", roles="call") == []


@pytest.mark.parametrize(
    ("path", "before", "after", "other", "unknown", "asked"),
    [
        ("a.rs", "fn f() {", "}", "std::Other::<u8>::make();", "T::make();", "db::Pool::make();"),
        ("a.rs", "fn f() {", "}", "vec![Other::make()];", "Other::all().make();", "vec![Pool::make()];"),
        ("a.rs", "use a::Pool as P; impl Other { fn f() {", "}}", "Self::make();", "x.make();", "P::make();"),
        ("a.rs", "fn f() {", "}", "m!(Other::<Vec<u8>>::make());", "m!(make());", "m!(Pool::<u8>::make());"),
        ("a.cpp", "void f() {", "}", "a::Other<int>::make();", "p->make();", "a::Pool::make<int>();"),
        ("a.py", "from a import Pool as Lake", "", "a.Other.make()", "POOL.make()", "Other.make(Lake.make())"),
        ("a.rb", "", "", "A::Other.make", "Other.new.make", "A::Pool.make"),
        ("a.ts", "", "", "Other.make();", "Others[0].make();", "Pool.make<T>();"),
        ("A.java", "class A { void f() {", "}}", "Other.make();", "new Other().make();", "Pool.make();"),
        ("a.kt", "fun f() {", "}", "Other.make()", "pool.make()", "Pool.make()"),
        ("a.swift", "func f() {", "}", "Other.make()", "Self.make()", "Pool.make()"),
        ("a.php", "<?php", "", "\\A\\Other::make();", "static::make();", "Pool::make();"),
        ("a.cs", "class Other { void make() {", "}}", "Other.make();", "Current.make();", "Pool.make();"),
    ],
)
def test_a_call_that_names_another_type_is_left_out_and_the_asked_type_comes_first(
    kb, add, path, before, after, other, unknown, asked
):
    add({path: "\n".join([before, other, unknown, asked, after])})
    reply = kb.call("find_references", name="Pool::make", roles="call")
    assert ([each["text"] for each in reply["results"]], reply["totals"]["call"]) == ([asked, unknown], 2)
    assert "1 that names another type is left out" in reply["note"]
    assert [each["line"] for each in kb.call("find_references", name="make", roles="call")["results"]] == [2, 3, 4]
