/** The items that link to an item. */

import { useState } from "react";
import { useOperation } from "../api/cache";
import type { Item, Schema } from "../api/types";
import { Button } from "../components/Button";
import { Section } from "../components/Section";
import { WhenLoaded } from "../components/WhenLoaded";
import { formatCount } from "../format/numbers";
import { displayName } from "../format/text";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";

const PAGE_SIZE = 20;

type BacklinksSectionProps = { item: Item };

/** Each item that links here, with the words around its links, a page at a time. Without any, it shows nothing. */
export function BacklinksSection({ item }: BacklinksSectionProps) {
  const [pageCount, setPageCount] = useState(1);
  const total = useBacklinks(item.id, 0).data?.total ?? 0;
  if (total === 0) return null;
  const offsets = Array.from({ length: pageCount }, (_, page) => page * PAGE_SIZE);
  const unlisted = total - pageCount * PAGE_SIZE;
  return (
    <Section title="Backlinks" tools={<small>{formatCount(total, "item")}</small>}>
      <div className="backlinks">
        {offsets.map((offset) => (
          <BacklinkPage key={offset} id={item.id} offset={offset} />
        ))}
      </div>
      {unlisted > 0 && (
        <Button onClick={() => setPageCount(pageCount + 1)}>Show {Math.min(unlisted, PAGE_SIZE)} more</Button>
      )}
    </Section>
  );
}

/** Read one page of an item's backlinks. */
function useBacklinks(id: string, offset: number) {
  return useOperation("list_backlinks", { id, limit: PAGE_SIZE, offset });
}

type BacklinkPageProps = { id: string; offset: number };

/** One page of the linking items. */
function BacklinkPage({ id, offset }: BacklinkPageProps) {
  const query = useBacklinks(id, offset);
  return (
    <WhenLoaded query={query}>
      {({ results }) => results.map((source) => <LinkingItem key={source.id} source={source} />)}
    </WhenLoaded>
  );
}

type LinkingItemProps = { source: Schema<"Backlink"> };

/** An item's name, and its links to here, each of which opens it at that line. */
function LinkingItem({ source }: LinkingItemProps) {
  const unquoted = source.mention_count - source.mentions.length;
  // A sentence that has the link twice is quoted once.
  const sentences = Map.groupBy(source.mentions, (each) => `${each.line} ${each.before}${each.label}${each.after}`);
  return (
    <div className="backlink">
      <Link to={itemUrl(source.id)} title={source.path ?? undefined}>
        {displayName(source)}
      </Link>
      {[...sentences].map(([key, [mention]]) => mention && <Mention key={key} id={source.id} mention={mention} />)}
      {unquoted > 0 && <small>And {formatCount(unquoted, "more link")}.</small>}
    </div>
  );
}

type MentionProps = { id: string; mention: Schema<"LinkMention"> };

/** A link in its sentence. A property that holds nothing else is shown by its name alone. */
function Mention({ id, mention }: MentionProps) {
  const { field, line, property, before, label, after } = mention;
  const url = itemUrl(id, { field, start_line: line, end_line: line });
  if (property && !before && !after) {
    return (
      <Link to={url} className="mention property">
        {property}
      </Link>
    );
  }
  return (
    <Link to={url} className="mention">
      {property && `${property}: `}
      {before}
      <strong>{label}</strong>
      {after}
    </Link>
  );
}
