"""Commands for talking to an agent, and for taking back what it did."""

import sys
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from lorewell.cli import options, terminal, views
from lorewell.cli.session import Session, session
from lorewell.cli.streaming import Stream
from lorewell.cli.terminal import counted, note, style
from lorewell.core.errors import InputError, LorewellError, quote, suggest
from lorewell.core.types import Data

app = Typer()

_COMMANDS = {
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


@app.command()
def chat(
    message: Annotated[
        list[str] | None, Argument(metavar="MESSAGE", help="Say this, and leave after the reply.")
    ] = None,
    agent: Annotated[str | None, Option(metavar="NAME", help="easy, hard or one of your own.")] = None,
    focus: Annotated[str | None, Option(metavar="ID", help="The item to look at.")] = None,
    resume: Annotated[str | None, Option(metavar="ID", help="Go on with a conversation, or with `last`.")] = None,
    project: options.Project = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Talk to an agent that searches, writes and links for you."""
    with session(store, embeds=True) as kb:
        kb.context = replace(kb.context, caller=replace(kb.context.caller, project=project or None))
        talk = _Talk(kb, agent, as_json)
        talk.focus_on(focus or "")
        if resume:
            talk.resume(resume)
        if message:
            failed = talk.say(" ".join(message))["status"] != "completed"
            kb.finish(everything=True)
            talk.report()
            raise Exit(1 if failed else 0)
        with kb.runtime.working():
            talk.converse()


@app.command()
def undo(
    run: Annotated[str | None, Argument(metavar="RUN", help="Left out, list the latest runs.")] = None,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask first.")] = False,
    preview: Annotated[bool, Option("--preview", help="Only show what would be done.")] = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Reverse all that a chat turn, workflow, flow, MCP connection or command wrote."""
    with session(store, reads=True) as kb:
        if run is None:
            (terminal.print_json if as_json else _list)(kb.call("list_runs"))
        elif as_json and (yes or preview):
            terminal.print_json(kb.call("undo", run=run, preview=preview))
        elif preview:
            _show(kb.call("undo", run=run, preview=True))
        elif not (yes or sys.stdin.isatty()):
            raise InputError("undo asks before it acts, and there is no terminal to ask. Give --yes, or --preview.")
        else:
            _undo(kb, run, ask=not yes)
        kb.finish()


class _Talk:
    def __init__(self, kb: Session, agent: str | None, as_json: bool) -> None:
        self._kb, self._agent, self._as_json = kb, agent, as_json
        self._conversation: str | None = None
        self._focus: str | None = None
        self._reported: set[int] = set()
        self._stuck: set[str] = set()
        """The runs of which no more can be undone."""

    def resume(self, id: str) -> None:
        if id == "last":
            id = next((each["id"] for each in self._kb.call("list_conversations", limit=1)["results"]), id)
        found = self._kb.call("get_conversation", id=id)
        self._conversation, self._reported = id, {message["seq"] for message in found["messages"]}
        note(f"Going on with: {found['title']}")

    def focus_on(self, id: str) -> None:
        item = self._kb.context.store.items.require(self._kb.resolve(id)) if id else None
        self._focus = item.id if item else None
        if item:
            note(f"Focused on: {item.title or item.summary[:80]}")

    def converse(self) -> None:
        if prompting := sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 (it gives input its editing keys)
            note("Ask anything. /help lists the commands.")
        while True:
            try:
                self.report()
                line = input(f"\n{self._agent or 'you'}> " if prompting else "").strip()
                if line in ("/quit", "/exit"):
                    break
                if line.startswith("/"):
                    self._command(*line[1:].partition(" ")[::2])
                elif line:
                    self._await(self.say(line))
            except EOFError:
                break
            except KeyboardInterrupt:
                note("\nTo leave, type /quit.")
            except LorewellError as error:
                terminal.error(str(error))
        if any(run.conversation_id == self._conversation for run in self._kb.context.store.runs.unfinished()):
            note("Workers that have started are stopped. Those still queued wait for `lorewell worker`.")
        if self._conversation:
            note(f"Go on later with: lorewell chat --resume {self._conversation}")

    def say(self, message: str) -> Data:
        if self._focus and not self._kb.context.store.items.get(self._focus):
            note("The focused item is gone.")
            self._focus = None
        arguments = {
            "message": message,
            "conversation_id": self._conversation,
            "agent": self._agent,
            "focus": self._focus,
        }
        with Stream(silent=self._as_json) as stream:
            turn = replace(self._kb.context, emit=stream.show).call("chat", arguments)
        self._conversation, self._agent = turn["conversation_id"], turn["agent"]
        if self._as_json:
            terminal.print_json(turn)
        terminal.warn(turn["warnings"])
        if turn["error"]:
            terminal.error(turn["error"])
        if turn["model"]:
            stopped = "Stopped. " * (turn["status"] == "cancelled")
            note(f"{stopped}{turn['model']}: {views.spending(turn['spend'])}. Run {turn['run']}.")
        return turn

    def report(self) -> None:
        """Show the summaries that have come in."""
        for message in (
            self._kb.call("get_conversation", id=self._conversation)["messages"] if self._conversation else ()
        ):
            if message["role"] == "worker" and message["seq"] not in self._reported:
                self._reported.add(message["seq"])
                terminal.aside(f"{message['data']['status']}:", message["data"]["task"], "cyan")
                if not self._as_json:
                    with Stream() as stream:
                        stream.show(
                            {"type": "text", "text": f"{message['text']}\n\n{message['data']['follow_up']}".strip()}
                        )

    def _await(self, turn: Data) -> None:
        import time

        if turn["workers"]:
            note(f"Waiting for {counted(len(turn['workers']), 'worker')}. Ctrl-C leaves them in the background.")
        with suppress(KeyboardInterrupt):
            while any(run.parent == turn["run"] for run in self._kb.context.store.runs.unfinished()):
                time.sleep(0.2)

    def _command(self, name: str, id: str) -> None:
        kb, id = self._kb, id.strip()
        if name in ("easy", "hard"):
            self._agent = name
            note(f"Going on with {name}.")
            if id:
                self._await(self.say(id))
        elif name in ("pin", "unpin"):
            target = kb.resolve(id) if id else self._focus
            pins = kb.call("pin", id=target, pinned=name == "pin") if target else kb.call("list_pins")
            views.listing(pins)
            note(f"{counted(pins['count'], 'item')} pinned.")
        elif name == "focus":
            self.focus_on(id)
        elif name == "undo":
            runs = kb.call("get_conversation", id=self._conversation)["runs"] if self._conversation else []
            wrote = [run["run"] if run["kind"] == "chat" else run["parent"] for run in runs if run["items_touched"]]
            if not (id := id or next((run for run in reversed(wrote) if run not in self._stuck), "")):
                raise InputError("No turn of this conversation has anything left to undo.")
            _undo(kb, id, ask=sys.stdin.isatty())
            if not kb.call("undo", run=id, preview=True)["reversed"]:
                self._stuck.add(id)
        elif name == "new":
            self._conversation = None
        elif name == "help":
            terminal.table((f"/{command}", about) for command, about in _COMMANDS.items())
        else:
            raise InputError(f"There is no command {quote('/' + name)}. {suggest(name, _COMMANDS)}")


def _undo(kb: Session, run: str, *, ask: bool) -> None:
    if ask:
        _show(planned := kb.call("undo", run=run, preview=True))
        if not planned["reversed"] or input("Undo this? [y/N] ").strip().lower() not in ("y", "yes"):
            return
    done = kb.call("undo", run=run)
    if not ask:
        _show(done)
    note(f"Undid the changes to {counted(len(done['reversed']), 'item')}.")


def _show(reply: Data) -> None:
    for each in reply["reversed"]:
        verb = "remove " if each["action"] == "removed" else "restore"
        print(
            style(verb, "yellow"),
            style(each["id"], "cyan"),
            style(each["title"]),
            style(", ".join(each["fields"]), dim=True),
        )
    for each in reply["not_reversed"]:
        print(style("keep   ", "red"), style(each["id"], "cyan"), style(each["reason"]))
    if not (reply["reversed"] or reply["not_reversed"]):
        note("There is nothing left to undo in that run.")


def _list(reply: Data) -> None:
    for each in reply["results"]:
        who = " via ".join(filter(None, (each["actor"], each["agent"])))
        what = each["task"] or f"{each['operation']} {each['item_id']}"
        state = "undone" if each["undone"] else counted(each["items"], "item")
        print(
            style(each["run"], "cyan"),
            style(views.moment(each["at"]), dim=True),
            style(f"{who}: {what[:70]} ({state})"),
            sep="  ",
        )
    if not reply["results"]:
        note("Nothing has been written yet.")
