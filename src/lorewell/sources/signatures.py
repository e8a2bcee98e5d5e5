"""Signatures: the size and times of a file or folder, which show without reading it that it has not changed."""

import os


def signature_of(status: os.stat_result) -> str:
    """Return the size and times of a file or folder.

    The change time catches an edit that kept the size and restored the modification time.
    """
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


def signature_at(path: str) -> str:
    """Return the signature of a file or folder. It is empty if there is none."""
    try:
        return signature_of(os.stat(path))  # noqa: PTH116 (making a Path takes longer than the call)
    except OSError:
        return ""
