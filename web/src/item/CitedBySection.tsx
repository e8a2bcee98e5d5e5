/** The notes that cite a source. */

import { useOperation } from "../api/cache";
import type { Item, Schema } from "../api/types";
import { Section } from "../components/Section";
import { formatPage } from "../format/numbers";
import { displayName } from "../format/text";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { useHighlights } from "./highlights";

const MAX_CITING_NOTES = 200;

/** A note's name, and the pages of the source on which it rests, as they are printed. */
type Citing = { name: string; pages: Set<string> };
type CitedBySectionProps = { item: Item; work: Schema<"WorkDetails"> };

/** The notes that cite an item's work by its key, or have the item as evidence. Its highlights are listed apart. */
export function CitedBySection({ item, work }: CitedBySectionProps) {
  const filter = { tags: { cites_work: work.id }, limit: MAX_CITING_NOTES };
  const byKey = useOperation("list_items", work.key ? filter : null).data?.results ?? [];
  const byEvidence = useOperation("list_evidence", { id: item.id }).data?.cited_by ?? [];
  const highlights = useHighlights(item.id)?.results;
  if (!highlights) return null;

  const citing = new Map<string, Citing>();
  for (const note of [...byKey, ...byEvidence]) {
    const entry = citing.get(note.id) ?? { name: displayName(note), pages: new Set() };
    if ("page" in note && note.page) entry.pages.add(formatPage(note.page, note.page_label));
    citing.set(note.id, entry);
  }
  for (const highlight of highlights) {
    citing.delete(highlight.id);
  }
  if (citing.size === 0) return null;
  return (
    <Section title="Cited by">
      <ul className="rows">
        {[...citing].map(([id, { name, pages }]) => (
          <li key={id}>
            <Link to={itemUrl(id)} className="clip">
              {name} {pages.size > 0 && <span className="faint">{[...pages].join(", ")}</span>}
            </Link>
          </li>
        ))}
      </ul>
    </Section>
  );
}
