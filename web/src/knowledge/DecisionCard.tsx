/** One decision in a list. */

import { Replace } from "lucide-react";
import { may } from "../account/permissions";
import type { Schema } from "../api/types";
import { Button } from "../components/Button";
import { joinFacts } from "../format/text";
import { Markdown } from "../markdown/Markdown";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { CapturedChip, EditButton, SupersededBy } from "./marks";
import { FormsOf } from "./OpenForms";
import { StaleWarning } from "./StaleWarning";
import { openForm, useIsEditing } from "./unsentForms";

type DecisionProps = { decision: Schema<"ListedDecision"> };

/** A decision, with what can be done to it. One that does not stand is dimmed. */
export function DecisionCard({ decision }: DecisionProps) {
  const { id, replacement } = decision;
  const isEditing = useIsEditing(id);
  return (
    <article className={decision.status === "accepted" ? "card" : "card past"} data-entry={id} tabIndex={-1}>
      <div className="row wrap">
        <Link to={itemUrl(id)} className="entry-title" aria-keyshortcuts="Enter">
          <h2>{decision.topic || id}</h2>
        </Link>
        {replacement && <span className="chip">Superseded</span>}
        {decision.captured && <CapturedChip />}
        <small>{joinFacts([decision.project, decision.author, decision.date])}</small>
      </div>
      {!isEditing && <DecisionText decision={decision} />}
      <SupersededBy replacement={replacement} />
      {!replacement && <StaleWarning itemId={id} changedEvidence={decision.stale} />}
      <div className="entry-actions">
        <EditButton target={{ kind: "decision", id }} file={decision.file} />
        {!replacement && <SupersedeButton id={id} />}
      </div>
      <FormsOf id={id} />
    </article>
  );
}

/** What was decided, why, and instead of what. */
export function DecisionText({ decision }: DecisionProps) {
  return (
    <>
      <Markdown text={decision.decision} itemId={decision.id} />
      {decision.rationale && (
        <div className="faint">
          <Markdown text={decision.rationale} itemId={decision.id} />
        </div>
      )}
      {decision.alternatives.length > 0 && <small>Instead of: {decision.alternatives.join("; ")}</small>}
      {!decision.replacement && decision.check && <small>It has a check for reviews.</small>}
    </>
  );
}

/** The button that opens the form for a decision's successor. */
export function SupersedeButton({ id }: { id: string }) {
  const open = () => openForm({ kind: "decision", action: "follow", id });
  if (!may("write notes")) return null;
  return (
    <Button className="quiet" icon={Replace} aria-keyshortcuts="s" onClick={open}>
      Supersede
    </Button>
  );
}
