/** Showing, adding and removing an item's dimensions and other tags. */

import { X } from "lucide-react";
import { useId, useState } from "react";
import { useDimensions } from "../api/cache";
import type { Item } from "../api/types";
import { tryOperation } from "../api/write";
import { BARE_TAG_KEY, tagFilterUrl } from "../browse/address";
import { AutosaveInput } from "../components/AutosaveInput";
import { Button, IconButton } from "../components/Button";
import { DimensionDot } from "../components/DimensionDot";
import { Section } from "../components/Section";
import { tagValues } from "../format/tags";
import { Link } from "../navigation/Link";
import { useAllEdges } from "./EdgesSection";
import { mayAnnotateItem } from "./status";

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
          <Link to={tagFilterUrl("dimension", name)} title="List the items in this dimension">
            <DimensionDot name={name} />
            <span className="clip">{name}</span>
          </Link>
          {mayAnnotateItem(item) && <IconButton icon={X} label={`Remove ${name}`} onClick={() => remove(name)} />}
        </span>
      ))}
      {mayAnnotateItem(item) && (
        <AutosaveInput
          className="bare"
          aria-label="Add a dimension"
          placeholder="+ Dimension"
          list={suggestionsId}
          value=""
          onSave={add}
        />
      )}
      <datalist id={suggestionsId}>
        {knownDimensions.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </div>
  );
}

/** A chip for each of an item's tags, and a field that adds one. Those that repeat its properties show on request. */
export function TagsSection({ item }: ItemProps) {
  const [showsAll, setShowsAll] = useState(false);
  const allTags = useOtherTags(item);
  const tags = allTags.filter((tag) => showsAll || !repeatsProperty(item, tag));
  const hiddenCount = allTags.length - tags.length;
  const add = (text: string) => addTag(item, parseTag(text));
  const showAll = (
    <Button className="quiet" onClick={() => setShowsAll(true)}>
      Show {hiddenCount} from its properties
    </Button>
  );
  return (
    <Section title="Tags" tools={hiddenCount > 0 && showAll}>
      <div className="chips">
        {tags.map((tag) => (
          <span key={`${tag.key}=${tag.value}`} className="chip">
            <Link to={tagFilterUrl(tag.key, tag.value)} title="List the items with this tag">
              <span className="faint">{tag.key === BARE_TAG_KEY ? "#" : tag.key}</span>
              <span className="clip">{tag.value}</span>
            </Link>
            {mayAnnotateItem(item) && (
              <IconButton icon={X} label={`Remove ${tag.key} ${tag.value}`} onClick={() => removeTag(item, tag)} />
            )}
          </span>
        ))}
        {mayAnnotateItem(item) && (
          <AutosaveInput className="bare" aria-label="Add a tag" placeholder="+ key=value" value="" onSave={add} />
        )}
      </div>
    </Section>
  );
}

/** Return an item's tags, less those that show elsewhere, such as among its edges. It returns none until those load. */
function useOtherTags(item: Item): Tag[] {
  const edges = useAllEdges(item.id);
  if (!edges) return [];
  const hiddenKeys = new Set(KEYS_SHOWN_ELSEWHERE);
  for (const edge of edges) {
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

/** Return whether a Markdown file has a property, and so an entry in its metadata, that says what a tag says. */
function repeatsProperty(item: Item, tag: Tag): boolean {
  if (!item.mirrored || item.content_type !== "text/markdown") return false;
  const names = tag.key === BARE_TAG_KEY ? ["tag", "tags"] : [tag.key];
  const properties = Object.entries(item.metadata).filter(([name]) => names.includes(name.toLowerCase()));
  const values = properties.flatMap(([, value]) => value);
  return values.some((value) => String(value).includes(tag.value));
}

/** Return the tag that is written as `key=value`, or as a value alone. */
function parseTag(text: string): Tag {
  const match = /^([^=]+)=(.*)/.exec(text);
  return { key: match?.[1] ?? BARE_TAG_KEY, value: match?.[2] ?? text };
}

/** Add a tag to an item. The result is undefined if that fails. */
function addTag(item: Item, tag: Tag) {
  return tryOperation("tag", { id: item.id, tags: { [tag.key]: tag.value }, mode: "add" });
}

/** Remove a tag from an item. */
function removeTag(item: Item, tag: Tag) {
  return tryOperation("tag", { id: item.id, tags: { [tag.key]: tag.value }, mode: "remove" });
}
