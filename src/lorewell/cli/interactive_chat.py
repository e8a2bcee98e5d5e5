"""The conversation behind `lorewell chat`: its turns, its prompt and its slash commands."""

import sys
import time
from contextlib import suppress
from dataclasses import replace

from lorewell.cli import terminal, views, wording
from lorewell.cli.session import Session
from lorewell.cli.streaming import ReplyPrinter
from lorewell.cli.terminal import note
from lorewell.cli.undoing import undo_run
from lorewell.core.errors import InputError, LorewellError, counted, quote, suggest
from lorewell.core.types import Data

_SLASH_COMMANDS = {
    "easy": "Go on with the quick agent.",
    "hard": "Go on with the one that reasons at length.",
    "pin": "Pin an ID, or the focused item. With neither, list the pins.",
    "unpin": "Unpin an ID.",
    "focus": "Look at an ID. Without one, at nothing.",
    "undo": "Reverse the last turn that wrote something.",
    "new": "Start another conversation.",
    "help": "List these commands.",
    "quit": "Leave, as Ctrl-D does. Ctrl-C stops a reply.",
}
_POLL_SECONDS = 0.2


class TerminalChat:
    """A conversation with an agent, held in the terminal."""

    def __init__(self, session: Session, agent: str | None, sources: Data, *, as_json: bool) -> None:
        self._session = session
        self._agent = agent
        self._sources = sources
        """The arguments of `chat` that choose its sources."""
        self._as_json = as_json
        self._conversation_id: str | None = None
        self._focus_id: str | None = None
        self._shown_messages: set[int] = set()
        self._fully_undone_runs: set[str] = set()
        """The runs of which no more can be undone."""

    def resume(self, id: str) -> None:
        """Go on with an earlier conversation. The id `last` means the latest."""
        if id == "last":
            latest = self._session.call("list_conversations", limit=1)["results"]
            if latest:
                id = latest[0]["id"]
        conversation = self._session.call("get_conversation", id=id)
        self._conversation_id = id
        self._shown_messages = {message["seq"] for message in conversation["messages"]}
        note(f"Going on with: {conversation['title']}")
        said = [message for message in conversation["messages"] if message["role"] == "user"]
        if said and said[-1]["data"].get("sources") and not any(self._sources.values()):
            note("It keeps to the sources that were chosen for it. To use all, add --all-sources.")

    def focus_on(self, id: str) -> None:
        """Have the agent look at an item, or at none if the id is empty."""
        if not id:
            self._focus_id = None
            return
        item = self._session.context.store.items.require(self._session.context.item_id(self._session.resolve_id(id)))
        self._focus_id = item.id
        note(f"Focused on: {item.label}")

    def converse(self) -> None:
        """Read and answer lines until the user leaves. An error or Ctrl-C ends only the line at hand."""
        interactive = sys.stdin.isatty()
        if interactive:
            with suppress(ImportError):
                import readline  # noqa: F401 (it gives input its editing keys)
            note("Ask anything. /help lists the commands.")
        while True:
            try:
                self.show_worker_summaries()
                prompt = f"\n{self._agent or 'you'}> " if interactive else ""
                line = input(prompt).strip()
                if line in ("/quit", "/exit"):
                    break
                self._handle_line(line)
            except EOFError:
                break
            except KeyboardInterrupt:
                note("\nTo leave, type /quit.")
            except LorewellError as error:
                terminal.error(str(error))
        self._say_goodbye()

    def say(self, message: str) -> Data:
        """Send a message, print the reply as it arrives, and return the result of the turn."""
        context = self._session.context
        if self._focus_id and not context.store.items.get(self._focus_id):
            note("The focused item is gone.")
            self._focus_id = None
        arguments = {
            "message": message,
            "conversation_id": self._conversation_id,
            "agent": self._agent,
            "focus": self._focus_id,
            **self._sources,
        }
        with ReplyPrinter(silent=self._as_json) as printer:
            turn = replace(context, emit=printer.show_event).call("chat", arguments)
        self._conversation_id = turn["conversation_id"]
        self._agent = turn["agent"]
        self._show_end_of_turn(turn)
        return turn

    def show_worker_summaries(self) -> None:
        """Print the summaries that workers have added to the conversation since the last look."""
        if not self._conversation_id:
            return
        conversation = self._session.call("get_conversation", id=self._conversation_id)
        for message in conversation["messages"]:
            if message["role"] != "worker" or message["seq"] in self._shown_messages:
                continue
            self._shown_messages.add(message["seq"])
            work = message["data"]
            terminal.labelled_note(f"{work['status']}:", work["task"], "cyan")
            if not self._as_json:
                with ReplyPrinter() as printer:
                    printer.add_text(f"{message['text']}\n\n{work['follow_up']}".strip())

    def _show_end_of_turn(self, turn: Data) -> None:
        """Print a turn's warnings, its error and its cost, after its JSON if that was asked for."""
        if self._as_json:
            terminal.print_json(turn)
        terminal.warn(turn["warnings"])
        if turn["error"]:
            terminal.error(turn["error"])
        if turn["model"]:
            stopped = "Stopped. " if turn["status"] == "cancelled" else ""
            note(f"{stopped}{turn['model']}: {wording.spending(turn['spend'])}. Run {turn['run']}.")

    def _handle_line(self, line: str) -> None:
        if line.startswith("/"):
            name, _, argument = line.removeprefix("/").partition(" ")
            self._run_slash_command(name, argument.strip())
        elif line:
            self._say_and_wait(line)

    def _say_and_wait(self, message: str) -> None:
        """Send a message, and wait until the workers that its turn started have ended, or until Ctrl-C."""
        turn = self.say(message)
        if turn["workers"]:
            note(f"Waiting for {counted(len(turn['workers']), 'worker')}. Ctrl-C leaves them in the background.")
        runs = self._session.context.store.runs
        with suppress(KeyboardInterrupt):
            while any(run.parent == turn["run"] for run in runs.unfinished()):
                time.sleep(_POLL_SECONDS)

    def _run_slash_command(self, name: str, argument: str) -> None:
        """Do what one of `_SLASH_COMMANDS` says."""
        if name in ("easy", "hard"):
            self._agent = name
            note(f"Going on with {name}.")
            if argument:
                self._say_and_wait(argument)
        elif name in ("pin", "unpin"):
            self._set_pin(argument, pinned=name == "pin")
        elif name == "focus":
            self.focus_on(argument)
        elif name == "undo":
            self._undo(argument)
        elif name == "new":
            self._conversation_id = None
        elif name == "help":
            terminal.print_table((f"/{command}", about) for command, about in _SLASH_COMMANDS.items())
        else:
            raise InputError(f"There is no command {quote('/' + name)}. {suggest(name, _SLASH_COMMANDS)}")

    def _set_pin(self, id: str, *, pinned: bool) -> None:
        """Pin or unpin an item, or the focused one if the id is empty, and list the pins."""
        target = self._session.resolve_id(id) if id else self._focus_id
        pins = self._session.call("pin", id=target, pinned=pinned) if target else self._session.call("list_pins")
        views.print_listing(pins)
        note(f"{counted(pins['count'], 'item')} pinned.")

    def _undo(self, run: str) -> None:
        """Undo a run, or if none is named, the last turn that has something left to undo."""
        run = run or self._last_undoable_run()
        if not run:
            raise InputError("No turn of this conversation has anything left to undo.")
        undo_run(self._session, run, ask=sys.stdin.isatty())
        left_to_undo = self._session.call("undo", run=run, preview=True)["reversed"]
        if not left_to_undo:
            self._fully_undone_runs.add(run)

    def _last_undoable_run(self) -> str:
        """Return the run of the latest turn that wrote, itself or through a worker, and is not yet undone; or ""."""
        if not self._conversation_id:
            return ""
        runs = self._session.call("get_conversation", id=self._conversation_id)["runs"]
        for run in reversed(runs):
            turn_run: str = run["run"] if run["kind"] == "chat" else run["parent"]
            if run["items_touched"] and turn_run not in self._fully_undone_runs:
                return turn_run
        return ""

    def _say_goodbye(self) -> None:
        """Say what becomes of unfinished workers, and how to go on with the conversation."""
        unfinished = self._session.context.store.runs.unfinished()
        if any(run.conversation_id == self._conversation_id for run in unfinished):
            note("Workers that have started are stopped. Those still queued wait for `lorewell worker`.")
        if self._conversation_id:
            note(f"Go on later with: lorewell chat --resume {self._conversation_id}")
