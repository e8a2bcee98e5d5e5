/** Showing, adding and removing an item's dimensions and other tags. */

import { X } from "lucide-react";
import { useId } from "react";
import { useDimensions, useOperation } from "../api/cache";
import type { Item } from "../api/types";
import { tryOperation } from "../api/write";
import { AutosaveInput } from "../components/AutosaveInput";
import { IconButton } from "../components/Button";
import { DimensionDot } from "../components/DimensionDot";
import { Section } from "../components/Section";
import { tagValues } from "../format/tags";
import { FIRST_EDGE_LIMIT } from "./EdgesSection";

/** The key of a tag that is typed without one. */
const DEFAULT_KEY = "tag";
const KEYS_SHOWN_ELSEWHERE = ["kind", "dimension", "pinned"];

type Tag = { key: string; value: string };
type ItemProps = { item: Item };

/** A chip for each of an item's dimensions, and a field that adds one and suggests those that exist. */
export function DimensionTags({ item }: ItemProps) {
  const knownDimensions = useDimensions();
  const suggestionsId = useId();
  const add = (name: string) => addTag(item, { key: "dimension", value: name });
  const remove = (name: string) => removeTag(item, { key: "dimension", value: name });
  return (
    <div className="chips">
      {tagValues(item.tags, "dimension").map((name) => (
        <span key={name} className="chip">
          <DimensionDot name={name} />
          {name}
          <IconButton icon={X} label={`Remove ${name}`} onClick={() => remove(name)} />
        </span>
      ))}
      <AutosaveInput
        className="bare"
        aria-label="Add a dimension"
        placeholder="+ Dimension"
        list={suggestionsId}
        value=""
        onSave={add}
      />
      <datalist id={suggestionsId}>
        {knownDimensions.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </div>
  );
}

/** A chip for each of an item's tags that is not shown elsewhere, and a field that adds one. */
export function TagsSection({ item }: ItemProps) {
  const tags = useOtherTags(item);
  const add = (text: string) => addTag(item, parseTag(text));
  return (
    <Section title="Tags">
      <div className="chips">
        {tags.map((tag) => (
          <span key={`${tag.key}=${tag.value}`} className="chip">
            <span className="faint">{tag.key === DEFAULT_KEY ? "#" : tag.key}</span>
            <span className="clip">{tag.value}</span>
            <IconButton icon={X} label={`Remove ${tag.key} ${tag.value}`} onClick={() => removeTag(item, tag)} />
          </span>
        ))}
        <AutosaveInput className="bare" aria-label="Add a tag" placeholder="+ key=value" value="" onSave={add} />
      </div>
    </Section>
  );
}

/** Return an item's tags, less those that show elsewhere, such as among its edges. It returns none until those load. */
function useOtherTags(item: Item): Tag[] {
  const edgeGroups = useOperation("resolve_edges", { id: item.id, limit: FIRST_EDGE_LIMIT }).data?.edges;
  if (!edgeGroups) return [];
  const hiddenKeys = new Set(KEYS_SHOWN_ELSEWHERE);
  for (const edge of Object.values(edgeGroups).flat()) {
    if (edge.direction === "out") hiddenKeys.add(edge.predicate);
  }
  const tags: Tag[] = [];
  for (const key of Object.keys(item.tags)) {
    if (hiddenKeys.has(key)) continue;
    for (const value of tagValues(item.tags, key)) {
      tags.push({ key, value });
    }
  }
  return tags;
}

/** Return the tag that is written as `key=value`, or as a value alone. */
function parseTag(text: string): Tag {
  const match = /^([^=]+)=(.*)/.exec(text);
  return { key: match?.[1] ?? DEFAULT_KEY, value: match?.[2] ?? text };
}

/** Add a tag to an item. The result is undefined if that fails. */
function addTag(item: Item, tag: Tag) {
  return tryOperation("tag", { id: item.id, tags: { [tag.key]: tag.value }, mode: "add" });
}

/** Remove a tag from an item. */
function removeTag(item: Item, tag: Tag) {
  tryOperation("tag", { id: item.id, tags: { [tag.key]: tag.value }, mode: "remove" });
}
