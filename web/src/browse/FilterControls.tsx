/** The controls that narrow the list of items. */

import { ListFilter, Star, X } from "lucide-react";
import { useState } from "react";
import { useDimensions } from "../api/cache";
import { IconButton } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { DimensionDot } from "../components/DimensionDot";
import { dimensionHue } from "../format/tags";
import { Store, useStore } from "../state/store";
import { addFilter, type Filter, filterId, removeFilter } from "./address";
import { FilterPicker } from "./FilterPicker";
import { filterName } from "./filterNames";

const DIMENSIONS_SHOWN_AT_FIRST = 6;

/** Whether the dialog that adds a filter is open. */
export const filterPickerOpen = new Store(false);

type Dimension = ReturnType<typeof useDimensions>[number];
type FiltersProps = { filters: Filter[] };

/** The button that opens the dialog in which a filter is added. */
export function FilterButton({ filters }: FiltersProps) {
  const isOpen = useStore(filterPickerOpen);
  const close = () => filterPickerOpen.set(false);

  function pick(filter: Filter) {
    close();
    addFilter(filter);
    // The row that had the focus may be about to leave the list.
    setTimeout(() => document.activeElement?.matches(".result, body") && document.getElementById("search")?.focus());
  }

  return (
    <>
      <IconButton icon={ListFilter} label="Filter" aria-haspopup="dialog" onClick={() => filterPickerOpen.set(true)} />
      {isOpen && (
        <Dialog label="Filter" onClose={close}>
          <FilterPicker filters={filters} onPick={pick} />
        </Dialog>
      )}
    </>
  );
}

/** A chip for each filter that is on, whether or not any item passes it, and for each of the first few dimensions. */
export function FilterChips({ filters }: FiltersProps) {
  const dimensions = useDimensions();
  const [showsAll, setShowsAll] = useState(false);
  const shownDimensions = showsAll ? dimensions : dimensions.slice(0, DIMENSIONS_SHOWN_AT_FIRST);
  const idsOn = new Set(filters.map(filterId));
  const dimensionIds = new Set(shownDimensions.map((dimension) => filterId(filterFor(dimension))));
  const otherFilters = filters.filter((filter) => !dimensionIds.has(filterId(filter)));
  return (
    <fieldset className="filters chips" aria-label="Filters">
      {otherFilters.map((filter) => (
        <ActiveChip key={filterId(filter)} filter={filter} />
      ))}
      {shownDimensions.map((dimension) => (
        <DimensionChip key={dimension.name} dimension={dimension} isOn={idsOn.has(filterId(filterFor(dimension)))} />
      ))}
      {dimensions.length > DIMENSIONS_SHOWN_AT_FIRST && (
        <button type="button" className="chip" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Fewer" : "More"}
        </button>
      )}
    </fieldset>
  );
}

type ActiveChipProps = { filter: Filter };

/** A filter that is on. Pressing it turns it off. */
function ActiveChip({ filter }: ActiveChipProps) {
  const name = filterName(filter);
  const label = `Remove the filter ${name}`;
  return (
    <button type="button" className="chip on" aria-label={label} title={label} onClick={() => removeFilter(filter)}>
      <span className="clip">{name}</span>
      <X size={12} aria-hidden />
    </button>
  );
}

type DimensionChipProps = { dimension: Dimension; isOn: boolean };

/** A dimension and its count. Pressing it turns its filter on or off. */
function DimensionChip({ dimension, isOn }: DimensionChipProps) {
  const { name, priority, count, description } = dimension;
  const toggle = isOn ? removeFilter : addFilter;
  return (
    <button
      type="button"
      className="chip"
      title={description}
      aria-pressed={isOn}
      onClick={() => toggle(filterFor(dimension))}
    >
      {priority ? (
        <Star size={11} className={`star ${dimensionHue(name)}`} aria-hidden />
      ) : (
        <DimensionDot name={name} />
      )}
      <span className="clip">{name}</span> <span className="faint">{count}</span>
      {isOn && <X size={12} aria-hidden />}
    </button>
  );
}

/** Return the filter for a dimension. */
function filterFor(dimension: Dimension): Filter {
  return { by: "tag", key: "dimension", value: dimension.name };
}
