/** What is shown when a draft cannot be saved. It stands above the item, and so is in sight however long that is. */

import { useEffect } from "react";
import { online } from "../api/changeFeed";
import { tryOperation } from "../api/write";
import { Button } from "../components/Button";
import { focusItemText } from "../navigation/cursor";
import { navigate } from "../navigation/router";
import { itemUrl } from "../navigation/urls";
import { notify } from "../state/notices";
import { randomId } from "../state/randomId";
import { useStore } from "../state/store";
import type { Conflict, Draft } from "./Draft";
import { discardDrafts, useFailedDrafts } from "./drafts";
import type { Choice, Overlap } from "./merging";
import { closeTab } from "./openTabs";

const FIELD_NAMES = { title: "title", content: "text", notes: "notes" };
/** How many characters are shown on either side of an overlap, within its line. */
const CONTEXT_LENGTH = 60;

type UnsavedAlertsProps = { id: string };

/** Says why an item's drafts have not been saved, and offers the ways out. It shows nothing while all is well. */
export function UnsavedAlerts({ id }: UnsavedAlertsProps) {
  const isOnline = useStore(online);
  const drafts = useFailedDrafts(id).filter((draft) => isOnline || !onlyWaitsForServer(draft));
  if (drafts.length === 0) return null;
  const isDeleted = drafts.some((draft) => draft.failure.get()?.kind === "deleted");
  return (
    <div className="unsaved-alerts">
      {isDeleted ? (
        <DeletedAlert id={id} drafts={drafts} />
      ) : (
        drafts.map((draft) => <FailureAlert key={draft.field} draft={draft} />)
      )}
    </div>
  );
}

/** Return whether a draft is safe until the server is back. While that is away, the page says so already. */
function onlyWaitsForServer(draft: Draft): boolean {
  return draft.failure.get()?.kind === "error" && draft.isKept.get();
}

type FailureAlertProps = { draft: Draft };

/** The conflict, refusal or error that keeps one draft from being saved. */
function FailureAlert({ draft }: FailureAlertProps) {
  const failure = useStore(draft.failure);
  const isKept = useStore(draft.isKept);
  const kind = failure?.kind;
  useEffect(() => {
    // The alert has pushed the text down.
    if (kind) draft.buffer.revealCursor();
  }, [draft, kind]);
  if (failure?.kind === "conflict") return <ConflictAlert draft={draft} conflict={failure} />;
  if (failure?.kind === "refused") return <RefusedAlert draft={draft} reason={failure.message} />;
  if (failure?.kind !== "error") return null;
  const name = FIELD_NAMES[draft.field];
  const whereKept = isKept
    ? `This browser keeps your ${name}.`
    : `This browser has no room to keep your ${name}, so leave this tab open.`;
  return (
    <p className="alert" role="alert">
      <span>
        <strong>Not saved yet.</strong> {whereKept} {failure.message}
      </span>
    </p>
  );
}

type RefusedAlertProps = { draft: Draft; reason: string };

/** Why the server will not take a draft, with buttons that send it again or drop it. */
function RefusedAlert({ draft, reason }: RefusedAlertProps) {
  return (
    <div className="alert" role="alert">
      <p>
        <strong>The server refused your {FIELD_NAMES[draft.field]}.</strong> {reason} Copy what you need before you
        discard your changes.
      </p>
      <div className="row">
        <Button onClick={() => draft.save()}>Try again</Button>
        <Button onClick={() => draft.discard()}>Discard</Button>
      </div>
    </div>
  );
}

type ConflictAlertProps = { draft: Draft; conflict: Conflict };

/** The first place where the user's edit overlaps another, with buttons that keep either side or both. */
function ConflictAlert({ draft, conflict }: ConflictAlertProps) {
  const { text, overlaps } = conflict.merge;
  const [overlap] = overlaps;
  if (!overlap) return null;
  const places = overlaps.length > 1 ? `, in ${overlaps.length} places. Here is the first` : "";

  function choose(choice: Choice) {
    draft.settle(choice);
    if (!draft.failure.get()) focusItemText();
  }

  return (
    <div className="alert" role="alert" aria-label={`Conflict in the ${FIELD_NAMES[draft.field]}`}>
      <p>
        <strong>Conflict.</strong> {conflict.theirs.author} changed the same words of the {FIELD_NAMES[draft.field]}
        {places}. Nothing more is saved until you choose.
      </p>
      <dl className="overlap">
        <dt>Yours</dt>
        <OverlapSide text={text} overlap={overlap} side="mine" />
        <dt>Theirs</dt>
        <OverlapSide text={text} overlap={overlap} side="theirs" />
      </dl>
      <div className="row">
        <Button className="primary" onClick={() => choose("both")}>
          Keep both
        </Button>
        <Button onClick={() => choose("mine")}>Keep mine</Button>
        <Button onClick={() => choose("theirs")}>Use theirs</Button>
      </div>
    </div>
  );
}

type OverlapSideProps = { text: string; overlap: Overlap; side: "mine" | "theirs" };

/** One side's words in an overlap, marked, between those that stand around them in the merged text. */
function OverlapSide({ text, overlap, side }: OverlapSideProps) {
  const end = overlap.offset + overlap.mine.length;
  const before = text.slice(Math.max(overlap.offset - CONTEXT_LENGTH, 0), overlap.offset);
  const lead = before.split("\n").at(-1) ?? "";
  const tail = text.slice(end, end + CONTEXT_LENGTH).split("\n")[0] ?? "";
  return (
    <dd>
      {lead.length === CONTEXT_LENGTH && "…"}
      {lead}
      {overlap[side].trim() ? <mark>{overlap[side]}</mark> : <em>(removed)</em>}
      {tail}
      {tail.length === CONTEXT_LENGTH && "…"}
    </dd>
  );
}

type DeletedAlertProps = { id: string; drafts: Draft[] };

/** What was typed in an item that has been deleted, with buttons that make a note of it or drop it. */
function DeletedAlert({ id, drafts }: DeletedAlertProps) {
  const title = drafts.find((draft) => draft.field === "title");
  const bodies = drafts.filter((draft) => draft !== title);
  const typedText = () => bodies.map((draft) => draft.buffer.text()).join("\n\n");

  async function saveAsNote() {
    const origin = drafts[0]?.origin;
    const saved = await tryOperation("put", {
      id: `note-${randomId()}`,
      title: title?.buffer.text() ?? origin?.title,
      content: typedText(),
      // In no project, everyone could read it.
      tags: origin?.project ? { project: origin.project } : undefined,
    });
    if (!saved) return;
    discardDrafts(id);
    navigate(itemUrl(saved.id));
    closeTab(id);
    notify("Your text has been saved as a new note.");
  }

  return (
    <div className="alert" role="alert">
      <p>
        <strong>This item has been deleted,</strong> and what you typed in it is not saved.
      </p>
      <textarea aria-label="What you had typed" rows={5} readOnly value={typedText() || title?.buffer.text()} />
      <div className="row">
        <Button className="primary" onClick={saveAsNote}>
          Save as a new note
        </Button>
        <Button onClick={() => discardDrafts(id)}>Discard</Button>
      </div>
    </div>
  );
}
