/** Choosing a filter for the list, by typing. */

import { Command } from "cmdk";
import { type KeyboardEvent, useEffect, useEffectEvent, useState } from "react";
import { useOperation } from "../api/cache";
import type { Schema } from "../api/types";
import { isEnter } from "../components/keyboard";
import { BARE_TAG_KEY, type Filter, filterId, parseTag } from "./address";
import { filterIcon, filterName, PERIODS } from "./filterNames";
import { toFilterArguments } from "./search";

const CHOICES_AT_FIRST = 6;
const MAX_CHOICES = 40;
/** The tag keys that have a group of their own. */
const GROUPED_KEYS = [BARE_TAG_KEY, "kind", "project", "dimension"];

/** A filter that can be turned on, and how many of the list's items it would leave, if that is known. */
type Choice = { filter: Filter; count?: number };
type ChoiceGroup = { heading: string; choices: Choice[] };
type FilterPickerProps = { filters: Filter[]; onPick: (filter: Filter) => void };

/**
 * A search box above the folders, tags, file types and dates by which the list can be narrowed further.
 *
 * An Enter that comes before they have loaded waits for them.
 */
export function FilterPicker({ filters, onPick }: FilterPickerProps) {
  const [typed, setTyped] = useState("");
  const [highlighted, setHighlighted] = useState("");
  const [isEnterWaiting, setEnterWaiting] = useState(false);
  const listing = useOperation("list_items", { ...toFilterArguments(filters), limit: 1, facets: true });
  const facets = listing.data?.facets;
  const groups = facets ? matchingGroups(allGroups(facets), typed.trim(), filters) : [];
  const offered = groups.flatMap((group) => group.choices.map((choice) => choice.filter));
  const selected = offered.find((filter) => filterId(filter) === highlighted) ?? offered[0];

  function handleKeyDown(event: KeyboardEvent) {
    setEnterWaiting(isEnter(event) && !facets);
  }

  const pickSelected = useEffectEvent(() => selected && onPick(selected));
  useEffect(() => {
    if (isEnterWaiting && facets) pickSelected();
  }, [isEnterWaiting, facets]);

  const label = "Filter by folder, tag, file type or date";
  return (
    <Command
      label={label}
      shouldFilter={false}
      value={selected ? filterId(selected) : ""}
      onValueChange={setHighlighted}
      onKeyDown={handleKeyDown}
    >
      <Command.Input placeholder={label} value={typed} onValueChange={setTyped} />
      <Command.List>
        <Command.Empty>{listing.error?.message ?? "Loading…"}</Command.Empty>
        {groups.map(({ heading, choices }) => (
          <Command.Group key={heading} heading={heading}>
            {choices.map((choice) => (
              <ChoiceRow key={filterId(choice.filter)} choice={choice} onPick={onPick} />
            ))}
          </Command.Group>
        ))}
      </Command.List>
    </Command>
  );
}

type ChoiceRowProps = { choice: Choice; onPick: (filter: Filter) => void };

/** A filter's name and its count. */
function ChoiceRow({ choice: { filter, count }, onPick }: ChoiceRowProps) {
  const Icon = filterIcon(filter);
  return (
    <Command.Item value={filterId(filter)} className="row" onSelect={() => onPick(filter)}>
      <Icon size={14} className="faint" aria-hidden />
      <span className="clip grow">{filterName(filter)}</span> <small>{count?.toLocaleString()}</small>
    </Command.Item>
  );
}

/** Return every filter that the list's items offer. */
function allGroups({ folders, file_types, tags }: Schema<"ItemFacets">): ChoiceGroup[] {
  const tagChoices = (key: string) => toChoices(tags[key], (value) => ({ by: "tag", key, value }));
  const otherKeys = Object.keys(tags).filter((key) => !GROUPED_KEYS.includes(key));
  const periods = [...PERIODS.keys()].map((value): Choice => ({ filter: { by: "since", value } }));
  const commits: Choice = { filter: { by: "tag", key: "kind", value: "commits" } };
  return [
    { heading: "Folder", choices: toChoices(folders, (value) => ({ by: "folder", value })) },
    { heading: "Tag", choices: tagChoices(BARE_TAG_KEY) },
    { heading: "File type", choices: toChoices(file_types, (value) => ({ by: "type", value })) },
    // Commits are listed only when they are asked for, so as a rule they are not counted.
    { heading: "Kind", choices: tags.kind?.commits ? tagChoices("kind") : [...tagChoices("kind"), commits] },
    { heading: "Project", choices: tagChoices("project") },
    { heading: "Dimension", choices: tagChoices("dimension") },
    { heading: "Date updated", choices: periods },
    { heading: "Property", choices: otherKeys.flatMap(tagChoices) },
  ];
}

/** Return a choice for each value that was counted. */
function toChoices(counts: Record<string, number> | undefined, toFilter: (value: string) => Filter): Choice[] {
  const choices = Object.entries(counts ?? {}).map(([value, count]) => ({ filter: toFilter(value), count }));
  return choices.sort((one, other) => other.count - one.count);
}

/**
 * Return the choices that are off and have every typed word in their name or heading. With no words, it is a few of each.
 *
 * If none has, it offers the text as a tag, which may be a rare one or a comparison such as `year=>=2020`.
 */
function matchingGroups(groups: ChoiceGroup[], typed: string, filters: Filter[]): ChoiceGroup[] {
  const words = typed.toLowerCase().split(/[\s=]+/);
  const idsOn = new Set(filters.map(filterId));
  const matching: ChoiceGroup[] = [];
  for (const { heading, choices } of groups) {
    const wanted = choices.filter(({ filter }) => {
      const text = `${heading} ${filterName(filter)}`.toLowerCase();
      return !idsOn.has(filterId(filter)) && words.every((word) => text.includes(word));
    });
    if (wanted.length > 0) matching.push({ heading, choices: wanted.slice(0, typed ? MAX_CHOICES : CHOICES_AT_FIRST) });
  }
  if (matching.length > 0) return matching;
  return [{ heading: "Another tag", choices: [{ filter: parseTag(typed.replace(/^#(?=.)/, "")) }] }];
}
