import { useEffect, useLayoutEffect, useRef } from "react";
import { call, type Schema } from "../api";
import { messageOf, tell } from "../notices";
import { go, itemUrl, newNote } from "../router";
import { isWeb } from "../words";
import { rendered } from "./render";

export type Lines = readonly [number, number];
export type Places = Map<string, Schema<"Location">>;

/** Not an id, a path or a file's name. */
const NOTE_NAME = /^(?![%.#]|.*\.[a-z]\w*$)[^/]+$/i;

/** Open what a link names, at the passage that was cited if that is known. A new name in a text starts a note. */
export async function openLink(target: string, from?: string, places?: Places) {
  try {
    const names = new Set([target, target.replace(/#.*/, "")].filter(Boolean));
    for (const name of names) {
      const { id } = await call("resolve_link", { target: name, from_id: from });
      if (id) return go(itemUrl(id, places?.get(id)));
    }
    if (isWeb(target)) open(target, "_blank", "noopener");
    else if (from && NOTE_NAME.test(target)) newNote(target.replace(/#.*/, ""));
    else tell(`There is no item “${target}” yet.`);
  } catch (error) {
    tell(messageOf(error), true);
  }
}

/** Mark the blocks that overlap some lines, and bring the first into view. */
export function useMarked(lines: Lines | null | undefined, text: string) {
  const root = useRef<HTMLDivElement>(null);
  const [start, end] = lines ?? [0, 0];
  useEffect(() => {
    const blocks = [...(root.current?.querySelectorAll<HTMLElement>("[data-lines]") ?? [])];
    const marked = blocks.filter((block) => {
      const [first = 0, last = 0] = block.dataset.lines?.split("-").map(Number) ?? [];
      return block.classList.toggle("cited", Boolean(text) && first <= end && last >= start);
    });
    marked[0]?.scrollIntoView({ block: "center" });
  }, [start, end, text]);
  return root;
}

export function Markdown({
  text,
  from,
  lines,
  places,
}: {
  text: string;
  from?: string;
  lines?: Lines | null;
  places?: Places;
}) {
  const root = useMarked(lines, text);
  useLayoutEffect(() => root.current?.replaceChildren(rendered(text) ?? ""), [text, root]);
  useEffect(() => {
    const element = root.current;
    const follow = (event: MouseEvent) => {
      const link = (event.target as Element).closest("a");
      const address = link?.getAttribute("href") ?? "";
      if (!link || isWeb(address) || address.startsWith("mailto:")) return;
      event.preventDefault();
      if (!address.startsWith("#")) void openLink(link.dataset.target ?? decoded(address), from, places);
    };
    element?.addEventListener("click", follow);
    return () => element?.removeEventListener("click", follow);
  }, [from, places, root]);
  return <div ref={root} className="markdown" />;
}

function decoded(address: string) {
  try {
    return decodeURI(address);
  } catch {
    return address;
  }
}
