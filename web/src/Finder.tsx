/** Picking an item, or a command, by typing. */

import { Command } from "cmdk";
import { type KeyboardEvent, useEffect, useEffectEvent, useState } from "react";
import { type Schema, useOp } from "./api";
import { useSettled } from "./ui";
import { nameOf, plain } from "./words";

type Props = {
  hint: string;
  onPick: (hit: Schema<"Result">) => void;
  commands?: Record<string, () => unknown>;
  onCommand?: (action: () => unknown) => void;
};

export function Finder({ hint, onPick, commands = {}, onCommand }: Props) {
  const [typed, setTyped] = useState("");
  const [entered, setEntered] = useState(false);
  const settled = useSettled(typed.trim(), 100);
  const text = entered ? typed.trim() : settled;
  const byTitle = useOp("find_titles", { text: text.slice(0, 200), limit: 5 }, true);
  const byMeaning = useOp("find", text ? { query: text, limit: 6 } : null);
  const found = [byTitle, byMeaning].flatMap(({ data }) => data?.results ?? []);
  const hits = [...new Map(found.map((hit) => [hit.id, hit])).values()];
  const matching = Object.entries(commands).filter(([name]) => name.toLowerCase().includes(typed.trim().toLowerCase()));
  const values = [...matching.map(([name]) => name), ...hits.map((hit) => hit.id)];
  const [chosen, setChosen] = useState("");

  // While the hits on show are those for earlier text, Enter waits for the new ones.
  const loading = byTitle.isLoading || byTitle.isPlaceholderData || (hits.length === 0 && byMeaning.isLoading);
  const behind = loading || text !== typed.trim();
  const holdEnter = (event: KeyboardEvent) => {
    const held = event.key === "Enter" && !event.nativeEvent.isComposing && behind && matching.length === 0;
    if (held) event.preventDefault();
    setEntered(held);
  };
  const pickFirst = useEffectEvent(() => queueMicrotask(() => hits[0] && onPick(hits[0]))); // it may render
  useEffect(() => {
    if (!entered || behind) return;
    setEntered(false);
    pickFirst();
  }, [entered, behind]);

  return (
    <Command
      label={hint}
      shouldFilter={false}
      value={values.includes(chosen) ? chosen : (values[0] ?? "")}
      onValueChange={setChosen}
      onKeyDown={holdEnter}
    >
      <Command.Input placeholder={hint} value={typed} onValueChange={setTyped} />
      <Command.List>
        <Command.Empty>{behind ? "Searching…" : "Nothing matches."}</Command.Empty>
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
