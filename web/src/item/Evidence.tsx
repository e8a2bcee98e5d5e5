/** The evidence that an item rests on, and the warning that it has changed. */

import type { ReactNode } from "react";
import { useOperation } from "../api/cache";
import type { Item, Schema } from "../api/types";
import { tryOperation } from "../api/write";
import { Button } from "../components/Button";
import { Section } from "../components/Section";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";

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

type StaleWarningProps = { itemId: string; changedEvidence: Evidence[] };

/** Why an item is stale, with each diff, and a button that confirms it. It shows nothing if no evidence has changed. */
export function StaleWarning({ itemId, changedEvidence }: StaleWarningProps) {
  if (changedEvidence.length === 0) return null;
  return (
    <div className="alert doubts">
      {changedEvidence.map((cited) => (
        <EvidenceChange key={cited.evidence} cited={cited} />
      ))}
      <div className="row">
        <Button onClick={() => tryOperation("confirm", { id: itemId })}>It still holds</Button>
      </div>
    </div>
  );
}

type CitedProps = { cited: Evidence };

/** What has happened to one piece of evidence. */
function EvidenceChange({ cited }: CitedProps) {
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

/** The name of a piece of evidence, as a link to its lines if an item holds it. */
function EvidenceLink({ cited }: CitedProps) {
  const { id, start_line, end_line } = cited;
  const name = <code>{cited.evidence}</code>;
  if (!id) return name;
  if (!start_line || !end_line) return <Link to={itemUrl(id)}>{name}</Link>;
  return <Link to={itemUrl(id, { start_line, end_line, field: "content" })}>{name}</Link>;
}

/** Return the element for one line of a unified diff. A hunk's header becomes an ellipsis. */
function renderDiffLine(line: string, position: number): ReactNode {
  if (line.startsWith("+")) return <ins key={position}>{line}</ins>;
  if (line.startsWith("-")) return <del key={position}>{line}</del>;
  if (line.startsWith("@@")) return <div key={position}>…</div>;
  return <div key={position}>{line}</div>;
}
