"""Running a benchmark's function with the Lorewell of another checkout, such as an earlier release."""

import os
import subprocess
import sys
from pathlib import Path

THIS_CHECKOUT = Path(__file__).resolve().parent.parent


def start(checkout: Path, function: str, *arguments: object) -> subprocess.Popen[str]:
    """Call `module.function` of this folder in a new process, with pipes for its standard input and output."""
    if not (checkout / "src" / "lorewell").is_dir():
        raise SystemExit(f"{checkout} has no src/lorewell")
    module = function.partition(".")[0]
    program = f"import sys, {module}; {function}(*sys.argv[1:])"
    search_path = os.pathsep.join([str(checkout.resolve() / "src"), str(THIS_CHECKOUT / "benchmarks")])
    return subprocess.Popen(
        [sys.executable, "-c", program, *map(str, arguments)],
        env=os.environ | {"PYTHONPATH": search_path},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
