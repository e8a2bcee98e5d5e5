/** The command palette, and the commands that it offers. */

import { flushSync } from "react-dom";
import { saveAndSignOut } from "../account/AccountButton";
import { may } from "../account/permissions";
import { usePins } from "../api/cache";
import type { Hit } from "../api/types";
import { tryOperation } from "../api/write";
import { setFilters } from "../browse/address";
import { hitUrl } from "../browse/search";
import { openConversation, toggleChatMode } from "../chat/conversation";
import { Dialog } from "../components/Dialog";
import { ItemPicker, type NamedCommand } from "../components/ItemPicker";
import { showView } from "../item/views";
import { openItem } from "../navigation/cursor";
import { currentUrl, navigate } from "../navigation/router";
import { itemIdInUrl } from "../navigation/urls";
import { useStore } from "../state/store";
import { toggleTheme } from "../state/theme";
import { ROUTES } from "./routes";
import { keysLabel, paletteOpen, SHORTCUTS, useKeyboardShortcuts } from "./shortcuts";

/** The dialog that finds an item or runs a command. Open or not, it listens for the keyboard shortcuts. */
export function CommandPalette() {
  const isOpen = useStore(paletteOpen);
  const pins = usePins();
  useKeyboardShortcuts();
  if (!isOpen) return null;
  return (
    <Dialog label="Command palette" onClose={closePalette}>
      <ItemPicker
        placeholder="Find an item, or type a command"
        commands={listCommands(pins.map((pin) => pin.id))}
        onCommand={runCommand}
        onPick={openHit}
      />
      <p className="key-hints">
        In the list: <kbd>J</kbd> <kbd>K</kbd> move, <kbd>Space</kbd> shows, <kbd>Enter</kbd> opens, <kbd>Esc</kbd> goes
        back, <kbd>F</kbd> filters
      </p>
    </Dialog>
  );
}

/** Return the commands that apply where the user now is. */
function listCommands(pinnedIds: string[]): NamedCommand[] {
  const commands: NamedCommand[] = SHORTCUTS.map(({ name, keys, run }) => ({ name, keys: keysLabel(keys), run }));
  const id = itemIdInUrl(currentUrl.get());
  if (id && may("write notes")) {
    const isPinned = pinnedIds.includes(id);
    const name = isPinned ? "Unpin this item" : "Pin this item";
    commands.push({ name, run: () => tryOperation("pin", { id, pinned: !isPinned }) });
  }
  if (id) {
    commands.push(
      { name: "Show this item's graph", run: () => showView("graph") },
      { name: "Show this item's history", run: () => showView("history") },
    );
  }
  commands.push(
    { name: "Clear the filters", run: () => setFilters([]) },
    { name: "New conversation", run: () => openConversation(null) },
    { name: "Switch between Easy and Hard", run: toggleChatMode },
    { name: "Switch between light and dark", run: toggleTheme },
  );
  for (const route of ROUTES) {
    commands.push({ name: `Go to ${route.name}`, run: () => navigate(route.path) });
  }
  commands.push({ name: "Sign out", isDrastic: true, run: saveAndSignOut });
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

/** Close the palette, and open an item at the words that matched. One that was found by its title has none. */
function openHit(hit: Hit, typed: string) {
  flushSync(closePalette);
  openItem(hitUrl(hit, hit.location ? typed : ""));
}
