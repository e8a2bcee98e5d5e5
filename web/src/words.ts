/** How values read. */

import type { Schema } from "./api";

export const KINDS = ["note", "docs", "code", "errors", "decisions", "standards", "reviews", "conversation"];

export function nameOf(item: { id: string; title?: string; summary?: string }) {
  return item.title || plain(item.summary ?? "").slice(0, 80) || item.id;
}

/** Markdown on one line, without its marks. */
export function plain(text: string) {
  return text
    .replace(/\|(?: *:?-{3,}:? *\|)+/g, "")
    .replace(/^---$|(?<!\S)#+ |```\w*|`|\*\*/gm, "")
    .replace(/!?\[([^[\]]*)\]\([^)\s]*\)/g, "$1")
    .replace(/"?!?\[\[(?:[^\]|]*\|)?([^\]]*)\]\]"?/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
}

export function valuesOf(tags: Schema<"Result">["tags"], key: string) {
  return Object.hasOwn(tags, key) ? [tags[key] ?? []].flat() : [];
}

export function counted(count: number, noun: string) {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}

export function when(time: string) {
  const minutes = (Date.now() - Date.parse(time)) / 60_000;
  if (minutes < 1) return "now";
  if (minutes < 60) return `${Math.floor(minutes)} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
}

export function cost(spend: Schema<"Spend">) {
  const tokens = counted(spend.input_tokens + spend.output_tokens, "token");
  return spend.unpriced && !spend.cost ? tokens : `$${spend.cost.toFixed(4)} · ${tokens}`;
}

export function placeOf(place: Schema<"Location"> | null) {
  if (place?.page) return `page ${place.page}`;
  if (place?.seconds == null) return "";
  return `${Math.floor(place.seconds / 60)}:${String(place.seconds % 60).padStart(2, "0")}`;
}

/** One of eight colours, always the same for a name. */
export function hueOf(name: string) {
  return [...name.toLowerCase()].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 9973, 7) % 8;
}

export function isWeb(url: string) {
  return /^https?:\/\//i.test(url);
}
