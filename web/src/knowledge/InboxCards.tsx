/** The entries of the inbox. */

import { Check, Pencil, X } from "lucide-react";
import type { ReactNode } from "react";
import { may, mayAnnotate } from "../account/permissions";
import { callOperation } from "../api/client";
import type { Hit, Schema } from "../api/types";
import { Button } from "../components/Button";
import { formatTime } from "../format/numbers";
import { plainText } from "../format/plainText";
import { displayName, joinFacts } from "../format/text";
import { openItem } from "../navigation/cursor";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { AskFirstButton } from "./AskFirstButton";
import { act } from "./acting";
import { SupersedeButton } from "./DecisionCard";
import { EditButton } from "./marks";
import { FormsOf } from "./OpenForms";
import { StaleWarning } from "./StaleWarning";
import { useIsEditing } from "./unsentForms";

const KIND_NAMES: Record<string, string> = { decisions: "decision", errors: "fix", conversation: "session" };
const CLIENT_NAMES: Record<string, string> = {
  "claude-code": "Claude Code",
  codex: "Codex",
  cursor: "Cursor",
  gemini: "Gemini CLI",
};

export type Captured = Schema<"CapturedItem">;

type StaleCardProps = {
  item: Hit;
  /** False if another card shows the item's forms. */
  hasForms: boolean;
};

/** An item whose evidence has changed, with what changed. It can be confirmed, edited or, as a decision, superseded. */
export function StaleCard({ item, hasForms }: StaleCardProps) {
  const kind = String(item.tags.kind ?? "note");
  return (
    <article className="card" data-entry={item.id} tabIndex={-1}>
      <CardHeading id={item.id} title={displayName(item)} facts={[KIND_NAMES[kind] ?? kind]} />
      {item.title && <p className="faint">{plainText(item.summary)}</p>}
      <StaleWarning itemId={item.id} kind={kind} changedEvidence={item.stale} />
      <div className="entry-actions">
        <EditAnyButton id={item.id} kind={kind} file={item.path} />
        {kind === "decisions" && <SupersedeButton id={item.id} />}
      </div>
      {hasForms && <FormsOf id={item.id} />}
    </article>
  );
}

type CapturedCardProps = { item: Captured; children: ReactNode };

/** Something that was captured, with where it came from. It can be accepted, edited or dismissed. */
export function CapturedCard({ item, children }: CapturedCardProps) {
  const isEditing = useIsEditing(item.id);
  const facts = [KIND_NAMES[item.kind], item.project, CLIENT_NAMES[item.client], formatTime(item.updated)];
  let consequence = "It will not be captured again.";
  if (item.kind === "conversation") consequence = "The fixes and decisions from it that nobody has accepted go too.";
  return (
    <article className="card" data-entry={item.id} tabIndex={-1}>
      <CardHeading id={item.id} title={displayName(item)} facts={facts} />
      {!isEditing && children}
      {item.sessions.map((session) => (
        <small key={session.id}>
          From the session <Link to={itemUrl(session.id)}>{session.title}</Link>
        </small>
      ))}
      <div className="entry-actions">
        {may("write notes") && (
          <Button icon={Check} aria-keyshortcuts="y" onClick={() => accept([item])}>
            Accept
          </Button>
        )}
        <EditAnyButton id={item.id} kind={item.kind} />
        {may("delete items") && (
          <AskFirstButton
            label="Dismiss"
            icon={X}
            shortcut="x"
            question={`Delete “${displayName(item)}” for good?`}
            answer="Delete it"
            onAgree={() => act(callOperation("delete", { id: item.id }))}
          >
            {consequence}
          </AskFirstButton>
        )}
      </div>
      <FormsOf id={item.id} />
    </article>
  );
}

/** Let some captured items count as recorded on purpose. */
export function accept(items: Captured[]) {
  const ids = items.map((item) => item.id);
  return act(callOperation("tag", { items: ids, tags: { captured: [] }, mode: "remove" }));
}

type CardHeadingProps = { id: string; title: string; facts: (string | undefined)[] };

/** A link to an item, with some facts about it. */
function CardHeading({ id, title, facts }: CardHeadingProps) {
  return (
    <div className="row wrap">
      <Link to={itemUrl(id)} className="entry-title" aria-keyshortcuts="Enter">
        <h2>{title}</h2>
      </Link>
      <small>{joinFacts(facts)}</small>
    </div>
  );
}

type EditAnyButtonProps = { id: string; kind: string; file?: string | null };

/** Opens the form of a decision or a solution. Any other item is edited where it opens. */
function EditAnyButton({ id, kind, file }: EditAnyButtonProps) {
  if (kind === "decisions") return <EditButton target={{ kind: "decision", id }} file={file} />;
  if (kind === "errors") return <EditButton target={{ kind: "solution", id }} file={file} />;
  if (!mayAnnotate(id, kind)) return null;
  return (
    <Link to={itemUrl(id)} follow={openItem} className="button quiet" aria-keyshortcuts="e">
      <Pencil size={14} aria-hidden /> Edit
    </Link>
  );
}
