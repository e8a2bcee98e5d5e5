/** The warning that an item's evidence has changed, and confirming that the item still holds. */

import { type KeyboardEvent, useRef, useState } from "react";
import { mayAnnotate } from "../account/permissions";
import { useOperation } from "../api/cache";
import { callOperation } from "../api/client";
import type { Reply, Schema } from "../api/types";
import { Button } from "../components/Button";
import { isEnter } from "../components/keyboard";
import { notify } from "../state/notices";
import { PersistentStore, useStore } from "../state/store";
import { act } from "./acting";
import { EvidenceChange } from "./EvidenceChange";

type StaleWarningProps = {
  itemId: string;
  /** The item's kind, on which it depends who may confirm it. */
  kind?: string;
  changedEvidence: Schema<"Evidence">[];
};

/** Why an item is stale, with each diff, and the way to confirm it. It shows nothing if no evidence has changed. */
export function StaleWarning({ itemId, kind, changedEvidence }: StaleWarningProps) {
  if (changedEvidence.length === 0) return null;
  return <EvidenceReview key={itemId} itemId={itemId} kind={kind} changedEvidence={changedEvidence} />;
}

/**
 * The changes to an item's evidence, in full. A list gives only the first few, cut short, so they are read afresh.
 *
 * If they change again while they are on show, the user has to take note of that before confirming.
 */
function EvidenceReview({ itemId, kind = "note", changedEvidence }: StaleWarningProps) {
  const query = useOperation("list_evidence", { id: itemId });
  const [seenDigest, setSeenDigest] = useState<string | null>(null);
  if (seenDigest === null && query.data && !query.isFetching) setSeenDigest(query.data.digest);
  const review = seenDigest === null ? undefined : query.data;
  const changes = review?.results.filter((cited) => cited.state !== "fresh") ?? changedEvidence;
  if (changes.length === 0) return null;
  return (
    <div className="alert doubts">
      {changes.map((cited) => (
        <EvidenceChange key={cited.evidence} cited={cited} />
      ))}
      {review && review.digest !== seenDigest && (
        <div className="row" role="status">
          <strong>It has changed again since you opened this.</strong>
          <Button onClick={() => setSeenDigest(review.digest)}>I have read the new change</Button>
        </div>
      )}
      {review?.digest === seenDigest && mayAnnotate(itemId, kind) && <Confirmation itemId={itemId} review={review} />}
    </div>
  );
}

type ConfirmationProps = { itemId: string; review: Reply<"list_evidence"> };

/** The button that confirms the changes on show, or the choice to make if that would drop a citation. */
function Confirmation({ itemId, review }: ConfirmationProps) {
  async function confirm(evidence?: string[]): Promise<boolean> {
    const write = callOperation("confirm", { id: itemId, if_digest: review.digest, evidence });
    const reply = await act(write);
    if (reply) notify(["Confirmed.", ...reply.warnings].join(" "));
    return reply !== undefined;
  }

  if (review.gone.length > 0) return <LostCitations itemId={itemId} gone={review.gone} onConfirm={confirm} />;
  return (
    <div className="row">
      <Button aria-keyshortcuts="y" onClick={() => confirm()}>
        It still holds
      </Button>
    </div>
  );
}

type LostCitationsProps = { itemId: string; gone: string[]; onConfirm: (evidence?: string[]) => Promise<boolean> };

/** Names the citations that confirming would drop, and offers to cite something else or to do without. */
function LostCitations({ itemId, gone, onConfirm }: LostCitationsProps) {
  const [unsent] = useState(() => new PersistentStore<string | null>(`citation/${itemId}`, null));
  const replacement = useStore(unsent) ?? "";
  const citeButton = useRef<HTMLButtonElement>(null);

  async function confirm(evidence?: string[]) {
    if (await onConfirm(evidence)) unsent.set(null);
  }

  function citeOnEnter(event: KeyboardEvent) {
    if (isEnter(event) && !event.repeat) citeButton.current?.click();
  }

  return (
    <div className="lost-citations">
      <p>
        Confirming drops {gone.length === 1 ? "the citation" : "the citations"} of <code>{gone.join(", ")}</code>.
      </p>
      <div className="row">
        <input
          className="mono"
          aria-label="Cite instead"
          aria-keyshortcuts="y"
          placeholder="Cite instead: file.py::name"
          value={replacement}
          onChange={(event) => unsent.set(event.target.value || null)}
          onKeyDown={citeOnEnter}
        />
        <Button ref={citeButton} disabled={!replacement.trim()} onClick={() => confirm([replacement.trim()])}>
          Cite this and confirm
        </Button>
        <Button className="danger" onClick={() => confirm()}>
          Drop and confirm
        </Button>
      </div>
    </div>
  );
}
