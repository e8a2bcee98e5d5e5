/** The evidence that an item rests on, and what has become of it. */

import type { ReactNode } from "react";
import { useOperation } from "../api/cache";
import type { Item, Schema } from "../api/types";
import { Section } from "../components/Section";
import { Link } from "../navigation/Link";
import { itemUrl, type Place } from "../navigation/urls";

/** Matches the end of an address such as `paper.pdf#page=2 "a short nap"`. Its group is the quotation. */
const QUOTATION_IN_ADDRESS = /#(?:page=[\d-]+ )?"(.*)"$/;

export { StaleWarning } from "../knowledge/StaleWarning";

type Evidence = Schema<"Evidence">;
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

type CitedProps = { cited: Evidence };

/** What has happened to one piece of evidence. */
export function EvidenceChange({ cited }: CitedProps) {
  return (
    <div>
      <p>
        <strong>Stale:</strong> <EvidenceLink cited={cited} /> was {cited.state}
        {cited.renamed_from && (
          <>
            {cited.state === "changed" && ", and renamed"} from <code>{cited.renamed_from}</code>
          </>
        )}
        {cited.superseded_by && (
          <>
            {" "}
            by <Link to={itemUrl(cited.superseded_by)}>{cited.superseded_by}</Link>
          </>
        )}
        .
      </p>
      {cited.diff && <pre className="diff">{cited.diff.split("\n").map(renderDiffLine)}</pre>}
    </div>
  );
}

/** The name of a piece of evidence, as a link to its place if an item holds it. */
function EvidenceLink({ cited }: CitedProps) {
  const name = <code>{cited.evidence}</code>;
  if (!cited.id) return name;
  return <Link to={itemUrl(cited.id, placeOf(cited))}>{name}</Link>;
}

/** Return where a piece of evidence is. A page that is cited whole has no words to mark. */
function placeOf({ evidence, page, start_line, end_line }: Evidence): Place {
  const quote = QUOTATION_IN_ADDRESS.exec(evidence)?.[1];
  if (page && !quote) return { page };
  return { start_line, end_line, page, quote };
}

/** Return the element for one line of a unified diff. A hunk's header becomes an ellipsis. */
function renderDiffLine(line: string, position: number): ReactNode {
  if (line.startsWith("+")) return <ins key={position}>{line}</ins>;
  if (line.startsWith("-")) return <del key={position}>{line}</del>;
  if (line.startsWith("@@")) return <div key={position}>…</div>;
  return <div key={position}>{line}</div>;
}
