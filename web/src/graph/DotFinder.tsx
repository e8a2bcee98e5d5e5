/** Finding a dot by its name, and walking the graph by keyboard. */

import { Command } from "cmdk";
import { type KeyboardEvent, useEffect, useMemo, useState } from "react";
import { isEnter } from "../components/keyboard";
import { formatCount } from "../format/numbers";
import { navigate } from "../navigation/router";
import { itemUrl } from "../navigation/urls";
import { dotUrl } from "./address";
import type { Dot, GraphDrawing } from "./model";

const MAX_MATCHES = 50;

type DotFinderProps = {
  drawing: GraphDrawing;
  /** Is told which dot is highlighted in the list, if any. */
  onSeek: (id?: string) => void;
};

/** A box that lists the dots whose titles match. Enter walks to the highlighted one, and Shift+Enter opens its item. */
export function DotFinder({ drawing, onSeek }: DotFinderProps) {
  const [typed, setTyped] = useState("");
  const [isOpen, setOpen] = useState(false);
  const [highlighted, setHighlighted] = useState("");
  const matches = useMemo(() => (isOpen ? dotsMatching(drawing, typed) : []), [drawing, typed, isOpen]);
  const selectedId = (matches.find((dot) => dot.id === highlighted) ?? matches[0])?.id;
  useEffect(() => onSeek(selectedId), [onSeek, selectedId]);

  function close() {
    setOpen(false);
    setTyped("");
    setHighlighted("");
  }

  function go(url: string) {
    close();
    navigate(url);
  }

  function handleTyping(text: string) {
    setTyped(text);
    setHighlighted("");
    setOpen(true);
  }

  function handleKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") {
      close();
    } else if (event.key === "ArrowDown" && !isOpen) {
      event.preventDefault();
      setOpen(true);
    } else if (isEnter(event) && event.shiftKey && selectedId) {
      event.preventDefault();
      go(itemUrl(selectedId));
    }
  }

  return (
    <Command
      className="graph-finder"
      label="Find in the graph"
      shouldFilter={false}
      vimBindings={false}
      value={selectedId ?? ""}
      onValueChange={setHighlighted}
      onKeyDown={handleKeyDown}
    >
      <Command.Input placeholder="Find, or ↓ to walk" value={typed} onValueChange={handleTyping} onBlur={close} />
      {/* The box keeps the focus through a click, as leaving it closes the list. */}
      <div className="graph-matches" hidden={!isOpen} onMouseDownCapture={(event) => event.preventDefault()}>
        <Command.List label="Items in the graph" hidden={matches.length === 0}>
          {matches.map((dot) => (
            <Command.Item key={dot.id} value={dot.id} onSelect={() => go(dotUrl(dot.id, drawing.centre?.id))}>
              <span className="clip grow">{dot.title}</span>
              <small>{formatCount(dot.neighbours.size, "link")}</small>
            </Command.Item>
          ))}
        </Command.List>
        <small>
          {matches.length > 0 ? "Enter goes there. Shift+Enter opens it." : "Nothing that is drawn matches."}
        </small>
      </div>
    </Command>
  );
}

/** Return the dots whose titles have all the typed words, the shortest first. For no words, the centre's neighbours. */
function dotsMatching({ dots, centre }: GraphDrawing, typed: string): Dot[] {
  const words = comparable(typed).split(/\s+/).filter(Boolean);
  if (words.length === 0) return dots.filter((dot) => !centre || centre.neighbours.has(dot)).slice(0, MAX_MATCHES);
  const matches = dots.filter((dot) => {
    const title = comparable(dot.title);
    return words.every((word) => title.includes(word));
  });
  matches.sort((first, second) => first.title.length - second.title.length);
  return matches.slice(0, MAX_MATCHES);
}

/** Return a text without its case and its accents. */
function comparable(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
