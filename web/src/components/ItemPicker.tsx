/** Picking an item, or a command, by typing. */

import { Command } from "cmdk";
import { type KeyboardEvent, useEffect, useEffectEvent, useState } from "react";
import { useOperation } from "../api/cache";
import { MAX_TITLE_QUERY_LENGTH, uniqueHits } from "../api/hits";
import type { Hit } from "../api/types";
import { displayName, plainExcerpt } from "../format/text";
import { useDebounced } from "../state/useDebounced";
import { isEnter } from "./keyboard";

const SEARCH_DELAY_MS = 100;

/** Something to do that can be picked by its name, and the shortcut that does it too. */
export type NamedCommand = {
  name: string;
  keys?: string;
  /** Whether it must not be run by someone who is typing a title. It then matches only from the start of its name. */
  isDrastic?: boolean;
  run: () => unknown;
};

type ItemPickerProps = {
  placeholder: string;
  onPick: (hit: Hit, typed: string) => void;
  /** The commands to offer above the items. */
  commands?: NamedCommand[];
  onCommand?: (command: NamedCommand) => void;
};

/**
 * A search box above the commands and items that match it.
 *
 * While the hits on show are those for earlier text, Enter waits for the new ones and then picks the first.
 */
export function ItemPicker({ placeholder, onPick, commands = [], onCommand }: ItemPickerProps) {
  const [typed, setTyped] = useState("");
  const [highlighted, setHighlighted] = useState("");
  const [isEnterWaiting, setEnterWaiting] = useState(false);
  const wanted = typed.trim();
  const debounced = useDebounced(wanted, SEARCH_DELAY_MS);
  const searched = isEnterWaiting ? wanted : debounced;
  const { hits, isLoading } = useHits(searched);
  const isOutdated = isLoading || searched !== wanted;

  const matchingCommands = commands.filter((command) => matchesCommand(command, wanted));
  const values = [...matchingCommands.map((command) => command.name), ...hits.map((hit) => hit.id)];
  const selected = values.includes(highlighted) ? highlighted : values[0];

  function handleKeyDown(event: KeyboardEvent) {
    const mustWait = isEnter(event) && isOutdated && matchingCommands.length === 0;
    if (mustWait) event.preventDefault();
    setEnterWaiting(mustWait);
  }

  const pickFirstHit = useEffectEvent(() => {
    const first = hits[0];
    // `onPick` may render at once, which React does not allow during an effect.
    if (first) queueMicrotask(() => onPick(first, wanted));
  });
  useEffect(() => {
    if (!isEnterWaiting || isOutdated) return;
    setEnterWaiting(false);
    pickFirstHit();
  }, [isEnterWaiting, isOutdated]);

  return (
    <Command
      label={placeholder}
      shouldFilter={false}
      value={selected ?? ""}
      onValueChange={setHighlighted}
      onKeyDown={handleKeyDown}
    >
      <Command.Input placeholder={placeholder} value={typed} onValueChange={setTyped} />
      <Command.List>
        <Command.Empty>{isOutdated ? "Searching…" : "Nothing matches."}</Command.Empty>
        {matchingCommands.map((command) => (
          <Command.Item key={command.name} value={command.name} className="row" onSelect={() => onCommand?.(command)}>
            <span className="grow">{command.name}</span>
            {command.keys && <kbd>{command.keys}</kbd>}
          </Command.Item>
        ))}
        {hits.map((hit) => (
          <Command.Item key={hit.id} value={hit.id} className="clip" onSelect={() => onPick(hit, wanted)}>
            {displayName(hit)} <span className="faint">{hitDetail(hit)}</span>
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  );
}

/** Return whether what is typed offers a command. */
function matchesCommand(command: NamedCommand, typed: string): boolean {
  const position = command.name.toLowerCase().indexOf(typed.toLowerCase());
  return command.isDrastic ? position === 0 : position >= 0;
}

/**
 * Search by title and by meaning, and return the hits in that order.
 *
 * `isLoading` lasts until the first hit is known.
 */
function useHits(text: string) {
  const titleText = text.slice(0, MAX_TITLE_QUERY_LENGTH);
  const byTitle = useOperation("find_titles", { text: titleText, limit: 5 }, { keepPrevious: true });
  const byMeaning = useOperation("find", text ? { query: text, limit: 6 } : null);
  const titleHits = byTitle.data?.results ?? [];
  const meaningHits = byMeaning.data?.results ?? [];
  const hits = uniqueHits([...titleHits, ...meaningHits]);
  const awaitsTitles = byTitle.isLoading || byTitle.isPlaceholderData;
  const isLoading = awaitsTitles || (hits.length === 0 && byMeaning.isLoading);
  return { hits, isLoading };
}

/** Return what follows a hit's name: its path, or else its excerpt. Without a title, its name already is its text. */
function hitDetail(hit: Hit): string {
  const excerpt = hit.title ? plainExcerpt(hit) : "";
  return hit.path ?? excerpt;
}
