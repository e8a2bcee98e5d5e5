/** The evidence that an item rests on. */

import { useOperation } from "../api/cache";
import type { Item } from "../api/types";
import { Section } from "../components/Section";
import { EvidenceLink } from "../knowledge/EvidenceChange";

type EvidenceSectionProps = { item: Item };

/** Each piece of evidence that an item cites, with its state. It shows nothing if there is none. */
export function EvidenceSection({ item }: EvidenceSectionProps) {
  const allEvidence = useOperation("list_evidence", { id: item.id }).data?.results ?? [];
  if (allEvidence.length === 0) return null;
  return (
    <Section title="Evidence">
      {allEvidence.map((cited) => (
        <div key={cited.evidence} className="row">
          <EvidenceLink cited={cited} />
          <small>{cited.state}</small>
        </div>
      ))}
    </Section>
  );
}
