/** Editing, checking and saving one flow. */

import { useState } from "react";
import { may } from "../account/permissions";
import type { Item } from "../api/types";
import { tryOperation } from "../api/write";
import { Button } from "../components/Button";
import { Diff } from "../components/Diff";
import { Editor } from "../editor/Editor";
import { notify } from "../state/notices";
import { FlowRunner } from "./FlowRunner";
import { LossDialog } from "./LossDialog";
import { useFlowCheck } from "./useFlowCheck";
import { useFlowDraft } from "./useFlowDraft";

type FlowEditorProps = {
  /** The id of the flow's state doc. */
  id: string;
  /** Absent for a new flow. */
  saved?: Item;
};

/** An editor for a flow's YAML, which is checked as it is typed, above the controls that save and run it. */
export function FlowEditor({ id, saved }: FlowEditorProps) {
  const draft = useFlowDraft(id, saved);
  const { error, warnings, problem, isCurrent, defaultText } = useFlowCheck(id, draft.text);
  const [question, setQuestion] = useState<"discard" | "reset" | null>(null);
  const savedText = saved?.content ?? "";
  const mayChange = may("change dot-prefixed items");
  const canSave = draft.isChanged && !draft.hasConflict && !(error && isCurrent);
  const canReset = mayChange && defaultText !== null && Boolean(saved?.version);

  function discard() {
    draft.discard();
    setQuestion(null);
  }

  async function reset() {
    const deleted = await tryOperation("delete", { id });
    if (!deleted) return;
    discard();
    notify("The default is back in force.");
  }

  return (
    <div className="stack flow">
      {!mayChange && (
        <p className="faint">Only an owner can change flows. You can try a change here, but not save it.</p>
      )}
      {draft.hasConflict && <FlowConflict draft={draft} savedText={savedText} />}
      <Editor
        itemId={id}
        label="State doc"
        contentType="text/x-yaml"
        text={draft.text}
        problem={problem}
        onChange={draft.edit}
      />
      {(error ? [error] : warnings).map((message) => (
        <p key={message} className="alert" role="alert">
          {message}
        </p>
      ))}
      <FlowRunner id={id} text={draft.text}>
        {mayChange && (
          <Button className="primary" disabled={!canSave} onClick={draft.save}>
            {canSave && warnings.length > 0 ? "Save anyway" : "Save"}
          </Button>
        )}
        {draft.hasDraft && <Button onClick={() => setQuestion("discard")}>Discard changes</Button>}
        {canReset && <Button onClick={() => setQuestion("reset")}>Reset to default</Button>}
      </FlowRunner>
      {question === "discard" && (
        <LossDialog
          title="Discard your changes?"
          action="Discard"
          before={draft.text}
          after={savedText}
          onConfirm={discard}
          onCancel={() => setQuestion(null)}
        >
          The red lines are lost.
        </LossDialog>
      )}
      {question === "reset" && (
        <LossDialog
          title="Reset to the default?"
          action="Reset"
          before={draft.text}
          after={defaultText ?? ""}
          onConfirm={reset}
          onCancel={() => setQuestion(null)}
        >
          The red lines are lost for good, with this flow's earlier versions. Its fragments stay.
        </LossDialog>
      )}
    </div>
  );
}

type FlowConflictProps = { draft: ReturnType<typeof useFlowDraft>; savedText: string };

/** How the user's text differs from one that was saved meanwhile, with buttons that keep either. */
function FlowConflict({ draft, savedText }: FlowConflictProps) {
  return (
    <div className="alert" role="alert">
      <p>
        <strong>Conflict.</strong> The lines that you changed were also changed elsewhere. That version is red, and
        yours is green.
      </p>
      <Diff before={savedText} after={draft.text} />
      <div className="row">
        <Button onClick={draft.keepMine}>Go on with mine; theirs stays in history</Button>
        <Button onClick={draft.discard}>Take theirs</Button>
      </div>
    </div>
  );
}
