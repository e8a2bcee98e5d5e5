/** Showing what a flow's run did. */

import type { ReactNode } from "react";
import type { Reply } from "../api/types";
import { Section } from "../components/Section";
import { UndoButton } from "../components/UndoButton";
import { formatCount } from "../format/numbers";

const OUTCOME_CLASSES = { ran: "good", skipped: "", failed: "error" };

type FlowResult = Reply<"run_flow">;
type Step = NonNullable<FlowResult["trace"]>[number];
type FlowTraceProps = { result: FlowResult };

/** How a run ended, and each rule that it came to. A run that was not dry can be undone here. */
export function FlowTrace({ result }: FlowTraceProps) {
  const steps = result.trace ?? [];
  const failures = result.error ? [] : reasonsForFailure(steps);
  return (
    <Section title="Trace" tools={!result.dry_run && <UndoButton runId={result.run} />}>
      <p className={result.error ? "alert" : "faint"}>{result.error ?? describeEnding(result)}</p>
      {failures.map((reason) => (
        <p key={reason} className="alert">
          {reason}
        </p>
      ))}
      {steps.map(renderStep)}
    </Section>
  );
}

/** Return a sentence such as "done after 2 states". */
function describeEnding(result: FlowResult): string {
  const ending = `${result.status} after ${formatCount(result.ticks, "state")}`;
  return result.dry_run ? `${ending}; nothing was written` : ending;
}

/** Return why steps failed, each reason once. */
function reasonsForFailure(steps: Step[]): Step["why"][] {
  const failedSteps = steps.filter((step) => step.outcome === "failed");
  const reasons = new Set(failedSteps.map((step) => step.why));
  return [...reasons];
}

/** Return the line for one step, which unfolds to show its reason and its output. */
function renderStep(step: Step, position: number): ReactNode {
  return (
    <details key={position} className="rule">
      <summary className="row">
        <span className={`chip ${OUTCOME_CLASSES[step.outcome]}`}>{step.outcome}</span>
        <span className="grow">{step.rule}</span>
        <small>
          {step.state}:{step.line} · {step.ms} ms
        </small>
      </summary>
      <p className="faint">{step.why}</p>
      {step.output && <pre>{JSON.stringify(step.output, null, 2)}</pre>}
    </details>
  );
}
