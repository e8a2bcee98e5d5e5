/** The controls above the library's table that choose which works it lists. */

import { useMemo } from "react";
import type { Schema } from "../api/types";
import { Button } from "../components/Button";
import { amendListing, changeListing, isFiltered, NO_FILTERS, type WorkFilters } from "./address";

type Option = { value: string; label: string };

const PERIODS: Option[] = [
  { value: ">=P1D", label: "in the past day" },
  { value: ">=P7D", label: "in the past week" },
  { value: ">=P30D", label: "in the past 30 days" },
  { value: ">=P365D", label: "in the past year" },
  { value: "<P365D", label: "over a year ago" },
];
const ADDED_OPTIONS = PERIODS.map(({ value, label }) => ({ value, label: `Added ${label}` }));
const READ_OPTIONS = PERIODS.map(({ value, label }) => ({ value, label: `Read ${label}` }));

type LibraryFiltersProps = { filters: WorkFilters; facets: Schema<"WorkFacets"> };

/** A box or a menu for each filter. The menus offer what the whole library has. */
export function LibraryFilters({ filters, facets }: LibraryFiltersProps) {
  const collections = useMemo(() => countedOptions(facets.collections), [facets]);
  const venues = useMemo(() => countedOptions(facets.venues), [facets]);
  const types = useMemo(() => countedOptions(facets.types), [facets]);
  return (
    <search className="work-filters" aria-label="Filter the works">
      <TextFilter name="words" label="Title, author or key" value={filters.words} />
      <TextFilter name="surname" label="Surname" value={filters.surname} />
      <YearFilter name="from" label="From year" value={filters.from} />
      <YearFilter name="to" label="To year" value={filters.to} />
      <MenuFilter name="collection" label="Collection" value={filters.collection} options={collections} />
      <MenuFilter name="venue" label="Venue" value={filters.venue} options={venues} />
      <MenuFilter name="type" label="Type" value={filters.type} options={types} />
      <MenuFilter name="added" label="Date added" value={filters.added} options={ADDED_OPTIONS} />
      <MenuFilter name="read" label="Date read" value={filters.read} options={READ_OPTIONS} />
      <Button className="quiet" disabled={!isFiltered(filters)} onClick={() => changeListing(NO_FILTERS)}>
        Clear filters
      </Button>
    </search>
  );
}

type FilterProps = { name: keyof WorkFilters; label: string; value: string };

/** A filter that is typed. */
function TextFilter({ name, label, value }: FilterProps) {
  return (
    <input
      type="search"
      name={name}
      aria-label={label}
      placeholder={label}
      autoComplete="off"
      maxLength={200}
      value={value}
      onChange={(event) => amendListing({ [name]: event.target.value })}
    />
  );
}

/** One end of the range of years, which takes only digits. */
function YearFilter({ name, label, value }: FilterProps) {
  return (
    <input
      inputMode="numeric"
      aria-label={label}
      placeholder={label}
      maxLength={4}
      value={value}
      onChange={(event) => amendListing({ [name]: event.target.value.replace(/\D/g, "") })}
    />
  );
}

/** A filter that is chosen from a menu. A value in the address that the menu lacks is shown too. */
function MenuFilter({ name, label, value, options }: FilterProps & { options: Option[] }) {
  const isUnlisted = value !== "" && !options.some((option) => option.value === value);
  const optionElements = useMemo(() => options.map(renderOption), [options]);
  return (
    <select aria-label={label} value={value} onChange={(event) => changeListing({ [name]: event.target.value })}>
      <option value="">Any {label.toLowerCase()}</option>
      {isUnlisted && renderOption({ value, label: value })}
      {optionElements}
    </select>
  );
}

/** Return the element for one entry of a menu. */
function renderOption({ value, label }: Option) {
  return (
    <option key={value} value={value}>
      {label}
    </option>
  );
}

/** Return a menu's entries for some values, each with the number of works that have it. */
function countedOptions(counts: Schema<"ValueCount">[]): Option[] {
  return counts.map(({ value, count }) => ({ value, label: `${value} (${count.toLocaleString()})` }));
}
