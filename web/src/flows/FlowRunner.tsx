/** Running a flow from its editor. */

import { FlaskConical, Play, X } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { Hit, Reply } from "../api/types";
import { tryOperation } from "../api/write";
import { Button, IconButton } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { ItemPicker } from "../components/ItemPicker";
import { displayName } from "../format/text";
import { saveBeforeWork } from "../item/drafts";
import { notifyError } from "../state/notices";
import { useStore } from "../state/store";
import { FlowTrace } from "./FlowTrace";
import { runInputStore } from "./flowDrafts";
import { flowName } from "./names";
import { parseParams } from "./params";

type FlowRunnerProps = {
  /** The id of a state doc or a fragment. */
  id: string;
  /** Its text in the editor, which runs in place of what is saved, with the rest of its flow. */
  text: string;
  /** The buttons to put at the start of the row. */
  children: ReactNode;
};

/** A row of controls that run a flow with a target and params, above what the last run did. */
export function FlowRunner({ id, text, children }: FlowRunnerProps) {
  const inputStore = useMemo(() => runInputStore(id), [id]);
  const input = useStore(inputStore);
  const [isChoosingTarget, setChoosingTarget] = useState(false);
  const [result, setResult] = useState<Reply<"run_flow">>();

  async function run({ dryRun }: { dryRun: boolean }) {
    const params = parseParams(input.params);
    if (!params) {
      notifyError("The params do not start with a key. Write each as key=value.");
      return;
    }
    if (!(await saveBeforeWork())) return;
    const flow = { state: flowName(id), yaml: text, target: input.target?.id, params };
    setResult(await tryOperation("run_flow", { ...flow, dry_run: dryRun, trace: true }));
  }

  function chooseTarget(hit: Hit) {
    inputStore.set({ ...input, target: { id: hit.id, name: displayName(hit) } });
    setChoosingTarget(false);
  }

  return (
    <>
      <div className="row wrap">{children}</div>
      <div className="row wrap trial">
        <Button onClick={() => setChoosingTarget(true)}>
          <span className="clip">{input.target ? `Target: ${input.target.name}` : "Choose a target"}</span>
        </Button>
        {input.target && (
          <IconButton
            icon={X}
            label="Run without a target"
            onClick={() => inputStore.set({ ...input, target: null })}
          />
        )}
        <input
          aria-label="Params"
          placeholder='query="rye flour" limit=3'
          value={input.params}
          onChange={(event) => inputStore.set({ ...input, params: event.target.value })}
        />
        <Button icon={FlaskConical} onClick={() => run({ dryRun: true })}>
          Dry run
        </Button>
        <Button icon={Play} onClick={() => run({ dryRun: false })}>
          Run
        </Button>
      </div>
      {isChoosingTarget && (
        <Dialog label="Choose a target" onClose={() => setChoosingTarget(false)}>
          <ItemPicker placeholder="Run it on…" onPick={chooseTarget} />
        </Dialog>
      )}
      {result && <FlowTrace result={result} />}
    </>
  );
}
