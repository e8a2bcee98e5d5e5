"""Converting the old binary formats of Word and PowerPoint with LibreOffice, where it is installed."""

import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from lorewell.core.process_groups import end_group
from lorewell.sources.document import Original, UnreadableError

TIME_LIMIT = 120  # seconds

_COMMANDS = ("soffice", "libreoffice")
_MACOS_PROGRAM = "Applications/LibreOffice.app/Contents/MacOS/soffice"
_WINDOWS_PROGRAM = "LibreOffice/program/soffice.exe"
# These may hold credentials, and Python's would misdirect the Python within LibreOffice.
_WITHHELD_VARIABLE = re.compile(r"(?i)^LOREWELL_|^PYTHON|KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL")

# No macro runs, and no link is updated.
_PROFILE_SETTINGS = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
  <item oor:path="/org.openoffice.Office.Common/Security/Scripting">
    <prop oor:name="DisableMacrosExecution"><value>true</value></prop>
    <prop oor:name="MacroSecurityLevel"><value>3</value></prop>
    <prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
  </item>
  <item oor:path="/org.openoffice.Office.Writer/Content/Update">
    <prop oor:name="Link"><value>2</value></prop>
  </item>
  <item oor:path="/org.openoffice.ucb.Configuration/ContentProviders/Local/SecondaryKeys/Office/ProviderData">
    {removals}
  </item>
</oor:items>
"""
# Linked pictures are fetched even so. These are the handlers of http, https, WebDAV, ftp, CMIS and GNOME's addresses.
_NETWORK_PROVIDERS = ("3", "12", "4", "4a", "12a", "12b", "6", "43", "999")


@dataclass(frozen=True, kw_only=True)
class Conversion:
    """An old format, and the one that it is converted to."""

    name: str
    old_suffix: str
    new_suffix: str


WORD = Conversion(name="Word", old_suffix="doc", new_suffix="docx")
WORD_XML = Conversion(name="Word", old_suffix="xml", new_suffix="docx")
POWERPOINT = Conversion(name="PowerPoint", old_suffix="ppt", new_suffix="pptx")
POWERPOINT_WITH_OBJECTS = Conversion(name="PowerPoint", old_suffix="ppt", new_suffix="odp")


def find_program() -> str | None:
    """Return the path of LibreOffice, from the PATH or from where macOS and Windows install it."""
    places = [*_COMMANDS, f"/{_MACOS_PROGRAM}", os.path.expanduser(f"~/{_MACOS_PROGRAM}")]  # noqa: PTH111 (never raises)
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)"):
        if variable in os.environ:
            places.append(str(Path(os.environ[variable], _WINDOWS_PROGRAM)))
    for place in places:
        program = shutil.which(place)
        if program:
            return program
    return None


def convert(original: Original, conversion: Conversion) -> bytes:
    """Return a file in the newer format.

    Each call has a folder and a profile of its own, so it disturbs neither another call nor a LibreOffice that is open.
    """
    other_way = f"save it as {conversion.new_suffix}"
    program = find_program()
    if program is None:
        needed = f"it is in {conversion.name}'s old format, which is read with LibreOffice"
        raise UnreadableError(f"{needed}; install LibreOffice, or {other_way}")

    with tempfile.TemporaryDirectory(prefix="lorewell-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        source = folder / f"document.{conversion.old_suffix}"
        source.write_bytes(original.data)
        profile = _new_profile(folder)
        command = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless", "--norestore"]
        command += ["--convert-to", conversion.new_suffix, "--outdir", str(folder), str(source)]
        try:
            _run(command, folder)
        except subprocess.TimeoutExpired as error:
            raise UnreadableError(f"LibreOffice did not convert it in {TIME_LIMIT} seconds; {other_way}") from error
        except OSError as error:
            raise UnreadableError(f"LibreOffice could not be started ({error.strerror}); {other_way}") from error

        result = source.with_suffix(f".{conversion.new_suffix}")
        if not result.is_file():
            causes = "it is damaged or has a password, or LibreOffice's Writer or Impress is not installed"
            raise UnreadableError(f"LibreOffice could not open it: {causes}; {other_way}, without a password")
        return result.read_bytes()


def _new_profile(folder: Path) -> Path:
    """Make a profile in which LibreOffice runs no macros and cannot use the network."""
    profile = folder / "profile"
    (profile / "user").mkdir(parents=True)
    removals = "".join(f'<node oor:name="Provider{name}" oor:op="remove"/>' for name in _NETWORK_PROVIDERS)
    settings = _PROFILE_SETTINGS.format(removals=removals)
    (profile / "user" / "registrymodifications.xcu").write_text(settings, encoding="utf-8")
    return profile


def _run(command: list[str], folder: Path) -> None:
    """Run LibreOffice within the time limit, and then end whatever it has started."""
    environment = {name: value for name, value in os.environ.items() if not _WITHHELD_VARIABLE.search(name)}
    environment["TMPDIR"] = str(folder)
    process = subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        process.wait(TIME_LIMIT)
    finally:
        end_group(process)
