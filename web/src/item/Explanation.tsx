/** Reading and editing an edge's explanation. */

import { type KeyboardEvent, useEffect } from "react";
import { may } from "../account/permissions";
import { online } from "../api/changeFeed";
import { Button } from "../components/Button";
import { submitOnEnter } from "../components/keyboard";
import { useStore } from "../state/store";
import { overruleExplanation, saveExplanation, unsavedExplanations } from "./unsavedExplanations";

/** As many characters as the server takes. */
export const MAX_EXPLANATION_LENGTH = 10_000;

type ExplanationProps = { edgeId: string; label: string; saved: string };

/** A field as tall as its text. It is saved on Enter and on leaving it or its page, unless Escape drops the change. */
export function Explanation({ edgeId, label, saved }: ExplanationProps) {
  const typed = useStore(unsavedExplanations.entries).get(edgeId);
  const text = typed?.text ?? saved;
  useEffect(() => saveNow, [edgeId]);

  function saveNow() {
    saveExplanation(edgeId);
  }

  function handleKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape" && !event.nativeEvent.isComposing) unsavedExplanations.delete(edgeId);
    submitOnEnter(saveNow)(event);
  }

  return (
    <>
      <div className="explanation" data-text={text}>
        <textarea
          aria-label={label}
          placeholder={may("write notes") ? "Why?" : undefined}
          readOnly={!may("write notes")}
          rows={1}
          maxLength={MAX_EXPLANATION_LENGTH}
          value={text}
          onChange={(event) => unsavedExplanations.set(edgeId, { base: saved, ...typed, text: event.target.value })}
          onKeyDown={handleKeyDown}
          onBlur={saveNow}
        />
      </div>
      {typed?.theirs !== undefined && <ExplanationConflict edgeId={edgeId} theirs={typed.theirs} />}
    </>
  );
}

type ExplanationConflictProps = { edgeId: string; theirs: string };

/** The explanation that someone else has saved meanwhile, with buttons that choose between it and the user's. */
function ExplanationConflict({ edgeId, theirs }: ExplanationConflictProps) {
  return (
    <div className="alert explanation-conflict" role="alert">
      <p>
        <strong>Conflict.</strong> This explanation was{" "}
        {theirs ? `changed elsewhere to “${theirs}”` : "removed elsewhere"}.
      </p>
      <div className="row">
        <Button onClick={() => overruleExplanation(edgeId)}>Keep mine</Button>
        <Button onClick={() => unsavedExplanations.delete(edgeId)}>Use theirs</Button>
      </div>
    </div>
  );
}

/** Save the explanations that an earlier visit left, or that could not be sent: now, and when the server is back. */
export function useUnsavedExplanations() {
  const isOnline = useStore(online);
  useEffect(() => {
    if (!isOnline) return;
    for (const edgeId of unsavedExplanations.entries.get().keys()) {
      saveExplanation(edgeId);
    }
  }, [isOnline]);
}
