/** Running a flow from its editor. */

import { FlaskConical, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Arguments, Hit, Reply } from "../api/types";
import { tryOperation } from "../api/write";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { ItemPicker } from "../components/ItemPicker";
import { displayName } from "../format/text";
import { Draft } from "../item/drafts";
import { notifyError } from "../state/notices";
import { FlowTrace } from "./FlowTrace";
import { parseParams } from "./params";

const MAX_TARGET_NAME_LENGTH = 24;

type FlowRunnerProps = {
  /** What to run: a saved flow by its name, or YAML that has not been saved. */
  flow: Pick<Arguments<"run_flow">, "state" | "yaml">;
  /** The buttons to put at the start of the row. */
  children: ReactNode;
};

/** A row of controls that run a flow with a target and params, above the trace of the last run. */
export function FlowRunner({ flow, children }: FlowRunnerProps) {
  const [target, setTarget] = useState<Hit>();
  const [isChoosingTarget, setChoosingTarget] = useState(false);
  const [paramsText, setParamsText] = useState("");
  const [result, setResult] = useState<Reply<"run_flow">>();

  async function run({ dryRun }: { dryRun: boolean }) {
    const params = parseParams(paramsText);
    if (!params) {
      notifyError("The params do not start with a key. Write each as key=value.");
      return;
    }
    await Draft.saveAll();
    const reply = await tryOperation("run_flow", { ...flow, target: target?.id, params, dry_run: dryRun, trace: true });
    setResult(reply);
  }

  function chooseTarget(hit: Hit) {
    setTarget(hit);
    setChoosingTarget(false);
  }

  return (
    <>
      <div className="row wrap">
        {children}
        <span className="grow" />
        <Button onClick={() => setChoosingTarget(true)}>{targetLabel(target)}</Button>
        <input
          aria-label="Params"
          placeholder='query="rye flour" limit=3'
          value={paramsText}
          onChange={(event) => setParamsText(event.target.value)}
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

/** Return the label of the button that chooses the item on which the flow runs. */
function targetLabel(target: Hit | undefined): string {
  if (!target) return "Choose a target";
  return `Target: ${displayName(target).slice(0, MAX_TARGET_NAME_LENGTH)}`;
}
