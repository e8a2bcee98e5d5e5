/** Formatting counts, times and costs for display. */

import type { Schema } from "../api/types";

const MS_PER_MINUTE = 60_000;
const MINUTES_PER_HOUR = 60;
const MINUTES_PER_DAY = 24 * MINUTES_PER_HOUR;
const SMALLEST_COST = 0.0001;

/** Return a count with its noun, such as "1 item" or "1,200 items". */
export function formatCount(count: number, noun: string): string {
  const ending = count === 1 ? "" : "s";
  return `${count.toLocaleString()} ${noun}${ending}`;
}

/** Return how long ago a time was, such as "5 min ago", or its date if that was a day or more. */
export function formatTime(time: string): string {
  const minutes = (Date.now() - Date.parse(time)) / MS_PER_MINUTE;
  if (minutes < 1) return "now";
  if (minutes < MINUTES_PER_HOUR) return `${Math.floor(minutes)} min ago`;
  if (minutes < MINUTES_PER_DAY) return `${Math.floor(minutes / MINUTES_PER_HOUR)} h ago`;
  return new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
}

/** Return what model calls cost, such as "$0.0123". Calls without a known price add "unknown", and never pass as free. */
export function formatCost(spend: Schema<"Spend">): string {
  if (spend.unpriced === 0) return formatDollars(spend.cost);
  if (spend.unpriced === spend.calls) return "unknown";
  return `${formatDollars(spend.cost)} + unknown`;
}

/** Return what model calls cost, in dollars and tokens. */
export function formatSpend(spend: Schema<"Spend">): string {
  const tokens = formatCount(spend.input_tokens + spend.output_tokens, "token");
  const label = spend.unpriced > 0 && spend.unpriced === spend.calls ? "cost " : "";
  return `${label}${formatCost(spend)} · ${tokens}`;
}

/** Return an amount to the cent, or one below a dollar to a hundredth of a cent. */
function formatDollars(amount: number): string {
  if (amount === 0 || amount >= 1) return `$${amount.toFixed(2)}`;
  if (amount < SMALLEST_COST) return `under $${SMALLEST_COST}`;
  return `$${amount.toFixed(4)}`;
}

/** Return a page as "p. 213" if what is printed on it is known, and otherwise by the file's count, as "page 3". */
export function formatPage(page: number, printed: string | null | undefined): string {
  return printed ? `p.\u00a0${printed}` : `page\u00a0${page}`;
}

/** Return a passage's page, or its time in a recording, or "" if it has neither. */
export function formatLocation(location: Schema<"Location"> | null): string {
  if (location?.page) return formatPage(location.page, location.page_label);
  if (location?.seconds == null) return "";
  const minutes = Math.floor(location.seconds / 60);
  const seconds = String(location.seconds % 60).padStart(2, "0");
  return `${minutes}:${seconds}`;
}
