"""Running the `lorewell` command, or another Python program, in a process of its own.

Importing libraries is most of what a short command does, and the tests run hundreds. So the process is forked from one
that has imported them already, unless the test sets a variable that is read only at the start. The tutorials and the
tests of start-up, limits and MCP start new interpreters themselves.
"""

import contextlib
import multiprocessing
import multiprocessing.forkserver
import os
import runpy
import subprocess
import sys
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
_READ_AT_START = ("PYTHON", "LC_", "LANG", "TZ", "HOME", "HF_HOME", "HF_ENDPOINT", "HF_HUB_OFFLINE", "XDG_CACHE_")
_FIRST_ENVIRONMENT = dict(os.environ)


def start(program, *arguments, environment=None, home=None, stdin=os.devnull, stdout=os.devnull, stderr=None):
    """Start a module by its name or a script by its `Path`, and return an object that is used like a `Popen`.

    The streams are the paths of files. Without `stderr`, errors go where the test's own do. With `home`, the program
    has that home folder, but still the user's downloaded models.
    """
    arguments = [str(argument) for argument in arguments]
    environment = dict(environment or os.environ)
    can_fork = _CAN_FORK and _read_at_start(environment) == _read_at_start(_FIRST_ENVIRONMENT)
    if home:
        cache = Path(environment.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        environment = (
            {"HF_HOME": str(cache / "huggingface")} | environment | {"HOME": str(home), "USERPROFILE": str(home)}
        )
        environment["XDG_STATE_HOME"] = str(home / ".local" / "state")
    if can_fork:
        return _Forked(program, arguments, environment, [stdin, stdout, stderr])

    command = [program] if isinstance(program, Path) else ["-m", program]
    with contextlib.ExitStack() as files:
        return subprocess.Popen(
            [sys.executable, *command, *arguments],
            env=environment,
            stdin=files.enter_context(Path(stdin).open("rb")),
            stdout=files.enter_context(Path(stdout).open("ab")),
            stderr=stderr and files.enter_context(Path(stderr).open("ab")),
        )


def _read_at_start(environment):
    """Pick the variables that Python and the libraries read only once, so that a fork would not heed them."""
    return {name: value for name, value in environment.items() if name.startswith(_READ_AT_START)}


class _Forked:
    """A forked program, with those methods of `Popen` that the tests use."""

    def __init__(self, program, arguments, environment, streams):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.support.preloaded"])
        with contextlib.chdir(_ROOT):  # where the process that forks looks for that module
            multiprocessing.forkserver.ensure_running()
        self._process = context.Process(target=_run, args=(program, arguments, environment, streams))
        self._process.start()
        self.terminate = self._process.terminate
        self.kill = self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self._process.exitcode is None:
            raise subprocess.TimeoutExpired(self._process.name, timeout)
        return self._process.exitcode


def _run(program, arguments, environment, streams):
    """Become the program, in the forked process. It is already in the test's working folder."""
    from tests.support.preloaded import VARIABLES_SET_BY_IMPORTS

    os.environ.clear()
    os.environ.update(VARIABLES_SET_BY_IMPORTS | environment)
    for descriptor, path in enumerate(streams):
        if path is not None:
            flags = os.O_RDONLY if descriptor == 0 else os.O_WRONLY | os.O_APPEND | os.O_CREAT
            os.dup2(os.open(path, flags), descriptor)
    sys.stdin = os.fdopen(0, closefd=False)  # multiprocessing has replaced it

    sys.argv = [str(program), *arguments]
    if isinstance(program, Path):
        runpy.run_path(str(program), run_name="__main__")
    else:
        runpy.run_module(program, run_name="__main__")
