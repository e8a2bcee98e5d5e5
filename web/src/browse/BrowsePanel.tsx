/** The left panel, in which items are searched for, listed and added. */

import { Pin, Search, SquarePen } from "lucide-react";
import { type KeyboardEvent, useMemo } from "react";
import { may } from "../account/permissions";
import { usePins } from "../api/cache";
import { IconButton } from "../components/Button";
import { isEnter } from "../components/keyboard";
import { displayName } from "../format/text";
import { openItem } from "../navigation/cursor";
import { Link } from "../navigation/Link";
import { openNewNote } from "../navigation/newNote";
import { listParameters } from "../navigation/router";
import { itemUrl } from "../navigation/urls";
import { useStore } from "../state/store";
import { useDebounced } from "../state/useDebounced";
import { AddBox } from "./AddBox";
import { filtersIn, searchIn, setSearch } from "./address";
import { FilterButton, FilterChips } from "./FilterControls";
import { resultList } from "./listKeys";
import { ResultList } from "./ResultList";
import { openFirstResult, toFilterArguments } from "./search";

const SEARCH_DELAY_MS = 120;

/** The search box, the filters, the pins, the results and the box for adding items. */
export function BrowsePanel() {
  const parameters = useStore(listParameters);
  const typed = searchIn(parameters);
  const filters = useMemo(() => filtersIn(parameters), [parameters]);
  const query = useDebounced(typed.trim(), SEARCH_DELAY_MS);
  const filterArguments = toFilterArguments(filters);
  const isNarrowed = query !== "" || filters.length > 0;

  function handleSearchKey(event: KeyboardEvent) {
    if (isEnter(event)) openFirstResult({ query: typed.trim(), filters: filterArguments });
    if (event.key === "ArrowDown" && !event.nativeEvent.isComposing) {
      event.preventDefault();
      resultList.current?.focusFirst();
    }
  }

  return (
    <search className="column" aria-label="Browse">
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
            onChange={(event) => setSearch(event.target.value)}
            onKeyDown={handleSearchKey}
          />
        </label>
        <FilterButton filters={filters} />
        {may("write notes") && <IconButton icon={SquarePen} label="New note" onClick={() => openNewNote()} />}
      </div>
      <FilterChips filters={filters} />
      <ResultList search={{ query, filters: filterArguments }}>{!isNarrowed && <PinList />}</ResultList>
      {may("write notes") && <AddBox filters={filters} />}
    </search>
  );
}

/** Links to the pinned items. */
function PinList() {
  const pins = usePins();
  if (pins.length === 0) return null;
  return (
    <ul className="rows pins" aria-label="Pins">
      {pins.map((pin) => (
        <li key={pin.id}>
          <Link to={itemUrl(pin.id)} className="clip" follow={openItem}>
            <Pin size={12} aria-hidden /> {displayName(pin)}
          </Link>
        </li>
      ))}
    </ul>
  );
}
