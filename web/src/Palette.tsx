/** Finding an item or a command from the keyboard. */

import { Command } from "cmdk";
import { useEffect, useState } from "react";
import { call, type Schema, useOp } from "./api";
import { conversation, mode } from "./chat/turns";
import { attempt } from "./notices";
import { PLACES } from "./places";
import { focusedId, go, itemUrl, type Pane, pane, route } from "./router";
import { toggleTheme } from "./theme";
import { Dialog, useSettled } from "./ui";
import { nameOf, plain } from "./words";

export const COMMAND = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";

export async function newNote() {
  const id = `note-${crypto.randomUUID().slice(0, 8)}`;
  if (await attempt(call("put", { id, title: "Untitled" }))) go(itemUrl(id));
}

function focusOn(panel: Pane, id: string) {
  pane.set(panel);
  setTimeout(() => document.getElementById(id)?.focus());
}

function commands(): Record<string, () => unknown> {
  const id = focusedId(route.get());
  return {
    "New note": newNote,
    ...(id && { "Pin this item": () => attempt(call("pin", { id })) }),
    "Write to the agent": () => focusOn("chat", "message"),
    "New conversation": () => conversation.set(null),
    "Switch between Easy and Hard": () => mode.set(mode.get() === "easy" ? "hard" : "easy"),
    "Switch between light and dark": toggleTheme,
    ...Object.fromEntries(PLACES.map(({ name, path }) => [`Go to ${name}`, () => go(path)])),
  };
}

export function Palette() {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      const typing = (event.target as Element).closest("input, textarea, select, [contenteditable], dialog");
      const withCommand = event.metaKey || event.ctrlKey;
      if (withCommand && event.key === "k") setOpen((was) => !was);
      else if (withCommand && event.key === "j") focusOn("chat", "message");
      else if (event.key === "/" && !typing) focusOn("browse", "search");
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
  const then = (action: () => unknown) => {
    setOpen(false);
    action();
  };
  return (
    open && (
      <Dialog label="Command palette" onClose={() => setOpen(false)}>
        <Finder
          hint="Find an item, or type a command"
          commands={commands()}
          onCommand={then}
          onPick={(hit) => then(() => go(itemUrl(hit.id, hit.location)))}
        />
      </Dialog>
    )
  );
}

type Props = {
  hint: string;
  onPick: (hit: Schema<"Result">) => void;
  commands?: Record<string, () => unknown>;
  onCommand?: (action: () => unknown) => void;
};

export function Finder({ hint, onPick, commands = {}, onCommand }: Props) {
  const [typed, setTyped] = useState("");
  const text = useSettled(typed.trim(), 100);
  const byTitle = useOp("find_titles", { text: text.slice(0, 200), limit: 5 }, true).data?.results ?? [];
  const byMeaning = useOp("find", text ? { query: text, limit: 6 } : null).data?.results ?? [];
  const hits = [...new Map([...byTitle, ...byMeaning].map((hit) => [hit.id, hit])).values()];
  const matching = Object.entries(commands).filter(([name]) => name.toLowerCase().includes(typed.trim().toLowerCase()));
  const values = [...matching.map(([name]) => name), ...hits.map((hit) => hit.id)];
  const [chosen, setChosen] = useState("");
  return (
    <Command
      label={hint}
      shouldFilter={false}
      value={values.includes(chosen) ? chosen : (values[0] ?? "")}
      onValueChange={setChosen}
    >
      <Command.Input placeholder={hint} value={typed} onValueChange={setTyped} />
      <Command.List>
        <Command.Empty>Nothing matches.</Command.Empty>
        {matching.map(([name, action]) => (
          <Command.Item key={name} value={name} onSelect={() => onCommand?.(action)}>
            {name}
          </Command.Item>
        ))}
        {hits.map((hit) => (
          <Command.Item key={hit.id} value={hit.id} className="clip" onSelect={() => onPick(hit)}>
            {nameOf(hit)} <span className="faint">{hit.path ?? (hit.title && plain(hit.excerpt))}</span>
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  );
}
