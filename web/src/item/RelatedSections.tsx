/** The lists of what is related to an item. */

import { useOperation } from "../api/cache";
import type { Hit, Item } from "../api/types";
import { Section } from "../components/Section";
import { plainText } from "../format/plainText";
import { displayName } from "../format/text";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { useAllEdges } from "./EdgesSection";

const SIMILAR_SHOWN = 5;
/** More are read than shown, since those that it is connected to already are left out. */
const SIMILAR_READ = 15;

type RelatedItem = Pick<Hit, "id" | "title" | "summary"> & Partial<Pick<Hit, "location" | "path">>;
type RelatedSectionsProps = { item: Item };

/** An item's parts, its meta sections and the items like it. A system item, or one that is not live, has none. */
export function RelatedSections({ item }: RelatedSectionsProps) {
  const { id } = item;
  const hasRelated = item.state === "live" && !id.startsWith(".");
  const parts = useOperation("list_parts", hasRelated ? { id, limit: 100 } : null).data?.results;
  const metaSections = useOperation("resolve_meta", hasRelated ? { item_id: id } : null).data?.sections ?? {};
  const similar = useUnconnectedSimilar(id, hasRelated);
  const urlOfPart = (part: RelatedItem) => itemUrl(id, part.location);
  const urlOfItem = (related: RelatedItem) => itemUrl(related.id);
  return (
    <>
      <RelatedList title="Parts" items={parts} urlOf={urlOfPart} />
      {Object.entries(metaSections).map(([name, items]) => (
        <RelatedList key={name} title={name} items={items as RelatedItem[]} urlOf={urlOfItem} />
      ))}
      <RelatedList title="Similar" items={similar} urlOf={urlOfItem} detailOf={folderOrSummary} />
    </>
  );
}

/** Return the items most like an item, other than those that its text, its backlinks or its edges show already. */
function useUnconnectedSimilar(id: string, isWanted: boolean): Hit[] | undefined {
  const similar = useOperation("find", isWanted ? { similar_to: id, limit: SIMILAR_READ } : null).data?.results;
  const edges = useAllEdges(id);
  if (!similar || !edges) return undefined;
  const connectedIds = new Set(edges.map((edge) => edge.id));
  return similar.filter((hit) => !connectedIds.has(hit.id)).slice(0, SIMILAR_SHOWN);
}

type RelatedListProps = {
  title: string;
  items?: RelatedItem[];
  urlOf: (related: RelatedItem) => string;
  detailOf?: (related: RelatedItem) => string;
};

/** A section of links, which is left out if it would be empty. */
function RelatedList({ title, items, urlOf, detailOf = summaryAfterName }: RelatedListProps) {
  if (!items?.length) return null;
  return (
    <Section title={title}>
      <ul className="rows">
        {items.map((related) => (
          <li key={related.id}>
            <Link to={urlOf(related)} className="clip">
              {displayName(related)} <span className="faint">{detailOf(related)}</span>
            </Link>
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** Return a file's folder, since its summary may be only its properties. For any other item, return its summary. */
function folderOrSummary(related: RelatedItem): string {
  if (!related.path) return summaryAfterName(related);
  return related.path.split("/").slice(0, -1).join("/");
}

/** Return an item's summary without its title. An item with no title is named by its summary, so nothing is left. */
function summaryAfterName(related: RelatedItem): string {
  if (!related.title) return "";
  return plainText(related.summary).replace(`${related.title}:`, "");
}
