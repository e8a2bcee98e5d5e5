/** The keyboard shortcuts and the command palette. */

import { useLayoutEffect } from "react";
import { flushSync } from "react-dom";
import { call } from "./api";
import { mode, openConversation } from "./chat/turns";
import { Finder } from "./Finder";
import { attempt } from "./notices";
import { PLACES } from "./places";
import { focusedId, focusText, go, itemUrl, newNote, type Pane, pane, route } from "./router";
import { Shared, useShared } from "./stored";
import { toggleTheme } from "./theme";
import { Dialog } from "./ui";

export const COMMAND = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";

const palette = new Shared(false);

/** All before this key's event ends, or the next key would be lost. An open dialog lets nothing else take the focus. */
function focusOn(panel: Pane, id: string) {
  flushSync(() => {
    palette.set(false);
    pane.set(panel);
  });
  document.getElementById(id)?.focus();
}

function commands(): Record<string, () => unknown> {
  const id = focusedId(route.get());
  return {
    "New note": () => newNote(),
    ...(id && { "Pin this item": () => attempt(call("pin", { id })) }),
    "Write to the agent": () => focusOn("chat", "message"),
    "New conversation": () => openConversation(null),
    "Switch between Easy and Hard": () => mode.set(mode.get() === "easy" ? "hard" : "easy"),
    "Switch between light and dark": toggleTheme,
    ...Object.fromEntries(PLACES.map(({ name, path }) => [`Go to ${name}`, () => go(path)])),
  };
}

export function Palette() {
  const open = useShared(palette);
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const typing = (event.target as Element).closest("input, textarea, select, [contenteditable], dialog");
      const withCommand = event.metaKey || event.ctrlKey;
      if (withCommand && event.key === "k") palette.set(!palette.get());
      else if (withCommand && event.key === "j") focusOn("chat", "message");
      else if (event.key === "/" && !typing) focusOn("browse", "search");
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
  const then = (action: () => unknown) => {
    flushSync(() => palette.set(false));
    action();
  };
  const show = (url: string) => {
    flushSync(() => go(url));
    focusText();
  };
  return (
    open && (
      <Dialog label="Command palette" onClose={() => palette.set(false)}>
        <Finder
          hint="Find an item, or type a command"
          commands={commands()}
          onCommand={then}
          onPick={(hit) => then(() => show(itemUrl(hit.id, hit.location)))}
        />
      </Dialog>
    )
  );
}
