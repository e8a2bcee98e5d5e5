"""Telling what a command checks, whether it failed, and which of its output is the error."""

import subprocess
import sys

import pytest

from lorewell.sessions import outputs, shell
from lorewell.sessions.events import Event


@pytest.mark.parametrize(
    ("failed", "passed"),
    [
        ("pytest tests/test_a.py -x", "cd /src/shop && python -m pytest -q tests/test_a.py 2>&1 | tail -20"),
        ("pytest tests/test_a.py::test_one", "uv run pytest tests/"),
        ("pytest tests/test_a.py -k one", ".venv/bin/python3.12 -m pytest"),
        ("python app.py", "DATABASE_URL=sqlite:///dev.db timeout 20 python3 app.py"),
        ("npm test", "npm install && npm run test"),
        ("go test ./store", "go test ./..."),
        ("make db", "# once more\nmake \\\n  db; echo $?"),
        ("python - <<'END'\nprint('a')\nEND", "python3 - <<'END'\nprint('a')\nEND"),
    ],
)
def test_a_command_settles_an_earlier_one_however_it_is_typed(failed, passed):
    assert shell.covers(shell.parse(passed), shell.parse(failed))


@pytest.mark.parametrize(
    ("failed", "passed"),
    [
        ("pytest", "pytest tests/test_a.py"),
        ("pytest tests", "pytest tests -k one"),
        ("pytest tests/test_a.py", "pytest tests/test_b.py"),
        ("pytest t.py::test_login_expired", "pytest t.py::test_login"),
        ("make test", "make"),
        ("cd web && npm test", "cd api && npm test"),
        ("python - <<'END'\nprint('a')\nEND", "python - <<'END'\nprint('b')\nEND"),
        ("ls nowhere", "ls nowhere"),
    ],
)
def test_a_command_that_checks_less_or_something_else_settles_nothing(failed, passed):
    assert not shell.covers(shell.parse(passed), shell.parse(failed))


@pytest.mark.parametrize(
    ("command", "does_work"),
    [
        ("grep -rn 'a && b' src | head", False),
        ("git -C web diff --stat && cat a.py 2>/dev/null", False),
        ("pip list", False),
        ("sed -i s/a/b/ a.py", True),
        ("echo DEBUG=1 >> settings.ini", True),
        ("cat > a.py <<EOF\nit's\nEOF", True),
        ("git checkout a.py", True),
        ("echo 'never closed", False),
        ("", False),
    ],
)
def test_a_command_that_only_looks_is_no_work(command, does_work):
    assert bool(shell.parse(command).check) is does_work


@pytest.mark.parametrize(
    ("command", "output", "exit", "judged"),
    [
        ("make", "error: this is only a test's name\n1 failed", "passed", "passed"),
        ("make", "All checks passed!", "failed", "failed"),
        ("pytest | tail -3", "1 failed, 2 passed in 0.1s", "passed", "failed"),
        ("pytest | tail -3", "ValueError: logged by a test\n3 passed in 0.1s", "passed", "passed"),
        ("set -o pipefail; pytest | tail -3", "the words 1 failed", "passed", "passed"),
        ("cargo build 2>&1 | head -2", "   Compiling a\n   Compiling b", "passed", "unknown"),
        ("python a.py || true", "Traceback (most recent call last):", "passed", "failed"),
        ("python a.py", "0 errors, and no Error: at all", "unknown", "passed"),
    ],
)
def test_words_decide_only_where_the_exit_code_is_hidden(command, output, exit, judged):
    assert outputs.judged_exit(Event(kind="command", text=command, output=output, exit=exit)) == judged


@pytest.mark.parametrize("flags", [[], ["-q", "--tb=short", "--color=yes"]])
def test_each_of_pytests_failures_is_one_line_and_an_assertion_is_known_by_its_test(write, flags):
    tests = "def test_total():\n    assert 1 + 1 == 3\n\n\ndef test_rate():\n    return {}['eur']\n"
    folder = write({"test_prices.py": tests})
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "-p", "no:cacheprovider", *flags]
    printed = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    assert outputs.errors_in(printed) == ["KeyError: 'eur'", "test_total failed: assert (1 + 1) == 3"]


@pytest.mark.parametrize(
    ("output", "error"),
    [
        (
            "   Compiling shop v0.1.0\nerror[E0382]: use of moved value: `cart`\n --> src/main.rs:4:9\n  |\n"
            "4 |     pay(cart);\n\nerror: could not compile `shop`",
            "error[E0382]: use of moved value: `cart`\n --> src/main.rs:4:9\n  |\n4 |     pay(cart);",
        ),
        (
            "=== RUN   TestTotal\n--- FAIL: TestTotal (0.00s)\n    cart_test.go:9: got 3, want 4\nFAIL\nexit status 1",
            "--- FAIL: TestTotal (0.00s)\n    cart_test.go:9: got 3, want 4",
        ),
        (
            "> tsc\n\nsrc/cart.ts(3,7): error TS2322: Type 'string' is not assignable to type 'number'.",
            "src/cart.ts(3,7): error TS2322: Type 'string' is not assignable to type 'number'.",
        ),
        (
            "null.x\n     ^\n\nTypeError: Cannot read properties of null\n    at run (/app/a.js:1:6)\n\nNode.js",
            "TypeError: Cannot read properties of null\n    at run (/app/a.js:1:6)",
        ),
        (
            "A.java:1: error: cannot find symbol\nint x = totl;\n        ^\n  symbol:   variable totl\n1 error",
            "A.java:1: error: cannot find symbol\nint x = totl;\n        ^\n  symbol:   variable totl",
        ),
        (
            "npm error code ENOENT\nnpm error path package.json\nnpm error A complete log of this run is in a.log",
            "npm error code ENOENT\nnpm error path package.json",
        ),
        (
            "F401 [*] `os` imported but unused\n --> m.py:1:8\nhelp: Remove it\n\nFound 1 error.",
            "F401 [*] `os` imported but unused\n --> m.py:1:8",
        ),
        ("10%\r50%\r100%\nThe lock file is out of date\n", "100%\nThe lock file is out of date"),
    ],
)
def test_the_error_is_cut_out_of_what_a_tool_prints(output, error):
    assert outputs.errors_in(output)[0] == error
