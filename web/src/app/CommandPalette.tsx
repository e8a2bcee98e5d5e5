/** The command palette, and the commands that it offers. */

import { flushSync } from "react-dom";
import type { Hit } from "../api/types";
import { tryOperation } from "../api/write";
import { openConversation, toggleChatMode } from "../chat/conversation";
import { Dialog } from "../components/Dialog";
import { ItemPicker, type NamedCommand } from "../components/ItemPicker";
import { focusItemText } from "../navigation/cursor";
import { openNewNote } from "../navigation/newNote";
import { currentUrl, navigate } from "../navigation/router";
import { itemIdInUrl, itemUrl } from "../navigation/urls";
import { useStore } from "../state/store";
import { toggleTheme } from "../state/theme";
import { ROUTES } from "./routes";
import { focusMessageBox, paletteOpen, useKeyboardShortcuts } from "./shortcuts";

/** The dialog that finds an item or runs a command. Open or not, it listens for the keyboard shortcuts. */
export function CommandPalette() {
  const isOpen = useStore(paletteOpen);
  useKeyboardShortcuts();
  if (!isOpen) return null;
  return (
    <Dialog label="Command palette" onClose={closePalette}>
      <ItemPicker
        placeholder="Find an item, or type a command"
        commands={listCommands()}
        onCommand={runCommand}
        onPick={openHit}
      />
    </Dialog>
  );
}

/** Return the commands that apply where the user now is. */
function listCommands(): NamedCommand[] {
  const commands: NamedCommand[] = [{ name: "New note", run: () => openNewNote() }];
  const openItemId = itemIdInUrl(currentUrl.get());
  if (openItemId) {
    commands.push({ name: "Pin this item", run: () => tryOperation("pin", { id: openItemId }) });
  }
  commands.push(
    { name: "Write to the agent", run: focusMessageBox },
    { name: "New conversation", run: () => openConversation(null) },
    { name: "Switch between Easy and Hard", run: toggleChatMode },
    { name: "Switch between light and dark", run: toggleTheme },
  );
  for (const route of ROUTES) {
    commands.push({ name: `Go to ${route.name}`, run: () => navigate(route.path) });
  }
  return commands;
}

/** Close the palette. */
function closePalette() {
  paletteOpen.set(false);
}

/** Run a command once the palette has left the page, so that the command can move the focus. */
function runCommand(command: NamedCommand) {
  flushSync(closePalette);
  command.run();
}

/** Close the palette, open an item at the passage that matched, and put the cursor in it. */
function openHit(hit: Hit) {
  flushSync(closePalette);
  flushSync(() => navigate(itemUrl(hit.id, hit.location)));
  focusItemText();
}
