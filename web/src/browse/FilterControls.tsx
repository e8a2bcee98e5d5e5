/** The controls that narrow the list of items. */

import { Star } from "lucide-react";
import { useState } from "react";
import { useDimensions, useOperation } from "../api/cache";
import { DimensionDot } from "../components/DimensionDot";
import { dimensionHue, KINDS } from "../format/tags";
import type { Filters } from "./search";

/** One entry of a menu. */
type Option = { value: string; label: string };

const PERIODS: Option[] = [
  { value: "P1D", label: "Today" },
  { value: "P7D", label: "This week" },
  { value: "P1M", label: "This month" },
  { value: "P1Y", label: "This year" },
];
const DIMENSIONS_SHOWN_AT_FIRST = 6;

type FilterControlsProps = { filters: Filters; onChange: (filters: Filters) => void };

/** Menus for the kind, the project and the date, above a chip for each dimension. */
export function FilterControls({ filters, onChange }: FilterControlsProps) {
  const stats = useOperation("kb_stats", {}).data;
  const projects = Object.keys(stats?.by_project ?? {});

  function setFilter(name: keyof Filters, value: string) {
    onChange({ ...filters, [name]: value });
  }

  return (
    <>
      <div className="row">
        <FilterMenu
          label="Kind"
          options={toOptions(KINDS)}
          value={filters.kind}
          onChange={(kind) => setFilter("kind", kind)}
        />
        <FilterMenu
          label="Project"
          options={toOptions(projects)}
          value={filters.project}
          onChange={(project) => setFilter("project", project)}
        />
        <FilterMenu
          label="Date"
          options={PERIODS}
          value={filters.since}
          onChange={(since) => setFilter("since", since)}
        />
      </div>
      <DimensionChips chosen={filters.dimension} onChange={(dimension) => setFilter("dimension", dimension)} />
    </>
  );
}

/** Return menu entries that are labelled with their own values. */
function toOptions(values: string[]): Option[] {
  return values.map((value) => ({ value, label: value }));
}

type FilterMenuProps = { label: string; options: Option[]; value: string; onChange: (value: string) => void };

/** A menu whose first entry shows its label, and turns the filter off. */
function FilterMenu({ label, options, value, onChange }: FilterMenuProps) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
      <option value="">{label}</option>
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

type DimensionChipsProps = { chosen: string; onChange: (dimension: string) => void };

/** A chip for each of the first few dimensions, or for all on request. Pressing the chosen one turns the filter off. */
function DimensionChips({ chosen, onChange }: DimensionChipsProps) {
  const dimensions = useDimensions();
  const [showsAll, setShowsAll] = useState(false);
  if (dimensions.length === 0) return null;
  const shown = showsAll ? dimensions : dimensions.slice(0, DIMENSIONS_SHOWN_AT_FIRST);

  function toggle(name: string) {
    onChange(name === chosen ? "" : name);
  }

  return (
    <div className="chips">
      {shown.map(({ name, priority, count, description }) => (
        <button
          key={name}
          type="button"
          className="chip"
          title={description}
          aria-pressed={name === chosen}
          onClick={() => toggle(name)}
        >
          {priority ? (
            <Star size={11} className={`star ${dimensionHue(name)}`} aria-hidden />
          ) : (
            <DimensionDot name={name} />
          )}
          {name} <span className="faint">{count}</span>
        </button>
      ))}
      {dimensions.length > DIMENSIONS_SHOWN_AT_FIRST && (
        <button type="button" className="chip" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Fewer" : "More"}
        </button>
      )}
    </div>
  );
}
