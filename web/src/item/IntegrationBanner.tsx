/** The button that starts the Integrate workflow, and the banner that reports on it. */

import { Sparkles, X } from "lucide-react";
import { tryOperation } from "../api/write";
import { isRunActive, type Run } from "../chat/RunOutcome";
import { Button, IconButton } from "../components/Button";
import { UndoButton } from "../components/UndoButton";
import { plainText } from "../format/plainText";
import { dismissIntegration, startIntegration, useIntegration } from "./integrations";

type IntegrationProps = { itemId: string };

/** A button that starts the Integrate workflow, unless that is running. It keeps the keyboard's focus meanwhile. */
export function IntegrateButton({ itemId }: IntegrationProps) {
  const { isRunning } = useIntegration(itemId);
  return (
    <Button
      icon={Sparkles}
      aria-label="Integrate"
      aria-disabled={isRunning}
      title="Find its connections, and append them"
      onClick={isRunning ? undefined : () => startIntegration(itemId)}
    >
      <span className="spare-label">Integrate</span>
    </Button>
  );
}

/** A banner that says what an Integrate run is doing, what it has found, or why it failed. */
export function IntegrationBanner({ itemId }: IntegrationProps) {
  const { run, failure } = useIntegration(itemId);
  const dismiss = <IconButton icon={X} label="Dismiss" onClick={() => dismissIntegration(itemId)} />;
  if (failure) {
    return (
      <div className="banner integration failed" role="alert">
        <p className="grow">
          <strong>Integrate failed.</strong> {failure}
        </p>
        {dismiss}
      </div>
    );
  }
  if (!run) return null;
  const message = describeRun(run);
  return (
    <div className="banner integration" role="status">
      <p className="clip grow" title={message}>
        {message}
      </p>
      {isRunActive(run) ? (
        <Button className="quiet" onClick={() => tryOperation("cancel_run", { run: run.run })}>
          Stop
        </Button>
      ) : (
        <>
          {run.items_touched.length > 0 && <UndoButton runId={run.run} />}
          {dismiss}
        </>
      )}
    </div>
  );
}

/** Return a line about a run that has not failed. */
function describeRun(run: Run): string {
  if (isRunActive(run)) return "Looking for connections…";
  if (run.status === "cancelled") return "Integrate was stopped.";
  return plainText(String(run.summary.result));
}
