/** Editing, checking and saving one flow. */

import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { callOperation } from "../api/client";
import { tryOperation } from "../api/write";
import { Button } from "../components/Button";
import { Diff } from "../components/Diff";
import { Editor, type Problem } from "../editor/Editor";
import { errorMessage, notify } from "../state/notices";
import { PersistentStore, useStore } from "../state/store";
import { useDebounced } from "../state/useDebounced";
import { FlowRunner } from "./FlowRunner";

const NEW_FLOW_TEXT = `# Say here what it does.
rules:
  - id: search
    do: find
    with: { query: "{params.query}" }
`;
const CHECK_DELAY_MS = 400;

/** A flow's unsaved text, and the version that the typing started from. */
type FlowDraft = { text: string; version: number };

type FlowEditorProps = {
  /** The id of the flow's state doc. */
  id: string;
  /** Absent for a new flow. */
  savedText?: string;
  savedVersion: number;
};

/** An editor for a flow's YAML, which is checked as it is typed and stays in localStorage until it is saved. */
export function FlowEditor({ id, savedText, savedVersion }: FlowEditorProps) {
  const draftStore = useMemo(() => new PersistentStore<FlowDraft | null>(`flow.${id}`, null), [id]);
  const draft = useStore(draftStore);
  const text = draft?.text ?? savedText ?? NEW_FLOW_TEXT;
  const baseVersion = draft?.version ?? savedVersion;
  const isChanged = text !== savedText;
  const hasConflict = isChanged && baseVersion !== savedVersion;
  const problem = useFlowProblem(id, text);
  const canSave = isChanged && !hasConflict && !problem;
  const flowToRun = isChanged ? { yaml: text } : { state: id.split("/")[1] };

  async function save() {
    const saved = await tryOperation("put", { id, content: text, if_version: baseVersion });
    if (!saved) return;
    draftStore.set(null);
    notify("Saved, and now in force.");
  }

  return (
    <div className="stack">
      {hasConflict && (
        <FlowConflict
          theirs={savedText ?? ""}
          mine={text}
          onKeepMine={() => draftStore.set({ text, version: savedVersion })}
        />
      )}
      <Editor
        itemId={id}
        label="State doc"
        contentType="text/x-yaml"
        text={text}
        problem={problem}
        onChange={(edited) => draftStore.set({ text: edited, version: baseVersion })}
      />
      {problem && (
        <p className="alert" role="alert">
          {problem.message}
        </p>
      )}
      <FlowRunner flow={flowToRun}>
        <Button className="primary" disabled={!canSave} onClick={save}>
          Save
        </Button>
        {draft && <Button onClick={() => draftStore.set(null)}>Discard changes</Button>}
      </FlowRunner>
    </div>
  );
}

type FlowConflictProps = { theirs: string; mine: string; onKeepMine: () => void };

/** How the user's draft differs from a version that was saved after the typing began. */
function FlowConflict({ theirs, mine, onKeepMine }: FlowConflictProps) {
  return (
    <div className="alert" role="alert">
      <p>
        <strong>Conflict.</strong> This flow changed after you began. Its lines are red, and yours are green.
      </p>
      <Diff before={theirs} after={mine} />
      <Button onClick={onKeepMine}>Go on with mine; theirs stays in history</Button>
    </div>
  );
}

/** Return what is wrong with a flow's text as of the last pause in typing, or null if nothing is known to be. */
function useFlowProblem(id: string, text: string): Problem | null {
  const yaml = useDebounced(text, CHECK_DELAY_MS);
  const query = useQuery({ queryKey: ["check", id, yaml], queryFn: () => checkFlow(id, yaml) });
  return query.data ?? null;
}

/** Return the server's objection to a flow, or why it could not be asked, or null if the flow is sound. */
async function checkFlow(id: string, yaml: string): Promise<Problem | null> {
  let message: string | null;
  try {
    const checked = await callOperation("check_flow", { id, yaml });
    message = checked.error;
  } catch (error) {
    message = errorMessage(error);
  }
  if (!message) return null;
  const lineInMessage = /line (\d+)/.exec(message)?.[1];
  return { message, line: Number(lineInMessage ?? 1) };
}
