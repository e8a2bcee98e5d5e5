/** Showing one piece of evidence: a link to its place, and what has become of it. */

import type { ReactNode } from "react";
import type { Schema } from "../api/types";
import { Link } from "../navigation/Link";
import { itemUrl, type Place } from "../navigation/urls";

/** Matches the end of an address such as `paper.pdf#page=2 "a short nap"`. Its group is the quotation. */
const QUOTATION_IN_ADDRESS = /#(?:page=[\d-]+ )?"(.*)"$/;

type Evidence = Schema<"Evidence">;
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
export function EvidenceLink({ cited }: CitedProps) {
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
