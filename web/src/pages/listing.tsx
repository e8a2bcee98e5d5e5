/** What the pages that list decisions, errors, standards and docs share: a search box, paging and empty states. */

import { useState } from "react";
import { Button } from "../components/Button";
import { EmptyState } from "../components/EmptyState";
import { SearchInput } from "../components/SearchInput";
import { useDebounced } from "../state/useDebounced";

const SEARCH_DELAY_MS = 200;
const LIMIT_GROWTH = 4;
const MAX_LIMIT = 1000;
/** How many entries a page asks for at first. */
export const FIRST_LIMIT = 50;

/** Return a page's search box, and the text that was in it at the last pause in typing. */
export function useSearchBox(label: string) {
  const [typed, setTyped] = useState("");
  const searchText = useDebounced(typed.trim(), SEARCH_DELAY_MS);
  const searchBox = <SearchInput label={label} value={typed} onChange={setTyped} />;
  return { searchText, searchBox };
}

type ShowMoreButtonProps = { count: number; limit: number; onLimitChange: (limit: number) => void };

/** A button that raises a list's limit. It shows only while the list fills its limit, and that can still grow. */
export function ShowMoreButton({ count, limit, onLimitChange }: ShowMoreButtonProps) {
  if (count !== limit || limit >= MAX_LIMIT) return null;
  const nextLimit = Math.min(limit * LIMIT_GROWTH, MAX_LIMIT);
  return <Button onClick={() => onLimitChange(nextLimit)}>Show more</Button>;
}

/** Says that a search has found nothing. */
export function NoMatches() {
  return <EmptyState title="Nothing matches">Try other words.</EmptyState>;
}

type EmptyListProps = {
  searchText: string;
  /** What the page lists, in the plural. */
  noun: string;
  /** The tool with which a coding agent adds one. */
  tool: string;
};

/** Says that a search has found nothing, or without a search, how the list gets its first entries. */
export function EmptyList({ searchText, noun, tool }: EmptyListProps) {
  if (searchText) return <NoMatches />;
  return (
    <EmptyState title={`No ${noun} yet`}>
      A coding agent adds them with <code>{tool}</code>. To connect one, run{" "}
      <code>lorewell mcp --print-config claude-code</code>.
    </EmptyState>
  );
}
