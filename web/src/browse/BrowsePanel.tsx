/** The left panel, in which items are searched for, listed and added. */

import { Pin, Search, SquarePen } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { usePins } from "../api/cache";
import { IconButton } from "../components/Button";
import { isEnter } from "../components/keyboard";
import { displayName } from "../format/text";
import { Link } from "../navigation/Link";
import { openNewNote } from "../navigation/newNote";
import { itemUrl } from "../navigation/urls";
import { useDebounced } from "../state/useDebounced";
import { AddBox } from "./AddBox";
import { FilterControls } from "./FilterControls";
import { ResultList } from "./ResultList";
import { NO_FILTERS, openFirstResult, toFilterArguments } from "./search";

const SEARCH_DELAY_MS = 120;

/** The search box, the filters, the pins, the results and the box for adding items. */
export function BrowsePanel() {
  const [typed, setTyped] = useState("");
  const [filters, setFilters] = useState(NO_FILTERS);
  const query = useDebounced(typed.trim(), SEARCH_DELAY_MS);
  const filterArguments = toFilterArguments(filters);

  function handleSearchKey(event: KeyboardEvent) {
    if (isEnter(event)) openFirstResult(typed.trim(), filterArguments);
  }

  return (
    <search className="column" aria-label="Browse" onKeyDown={moveFocusWithArrows}>
      <div className="head">
        <label className="search">
          <Search size={15} aria-hidden />
          <input
            id="search"
            type="search"
            aria-label="Search"
            placeholder="Search"
            autoComplete="off"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
            onKeyDown={handleSearchKey}
          />
        </label>
        <IconButton icon={SquarePen} label="New note" onClick={() => openNewNote()} />
      </div>
      <div className="filters">
        <FilterControls filters={filters} onChange={setFilters} />
        <PinList isSearching={query !== ""} />
      </div>
      <ResultList query={query} filters={filterArguments} />
      <AddBox dimension={filters.dimension} project={filters.project} />
    </search>
  );
}

type PinListProps = { isSearching: boolean };

/** Links to the pinned items. During a search, they make way for its results. */
function PinList({ isSearching }: PinListProps) {
  const pins = usePins();
  if (pins.length === 0 || isSearching) return null;
  return (
    <ul className="rows" aria-label="Pins">
      {pins.map((pin) => (
        <li key={pin.id}>
          <Link to={itemUrl(pin.id)} className="clip">
            <Pin size={12} aria-hidden /> {displayName(pin)}
          </Link>
        </li>
      ))}
    </ul>
  );
}

/** Move the focus among the search box and the results when the up or down arrow is pressed in one of them. */
function moveFocusWithArrows(event: KeyboardEvent<HTMLElement>) {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("#search, .result")];
  const position = stops.indexOf(event.target as HTMLElement);
  if (position < 0) return;
  event.preventDefault();
  const step = event.key === "ArrowDown" ? 1 : -1;
  stops[position + step]?.focus();
}
