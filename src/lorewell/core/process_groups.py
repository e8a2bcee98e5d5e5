"""Ending another program together with whatever it has started."""

import os
import signal
import subprocess
import sys
from contextlib import suppress


def end_group(process: subprocess.Popen[bytes]) -> None:
    """End a process that was started in a session of its own, and its descendants."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):  # macOS gives the second if all have ended
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.wait()
