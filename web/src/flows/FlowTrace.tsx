/** Showing what a flow's run did. */

import { type ReactNode, useEffect, useRef } from "react";
import type { Reply } from "../api/types";
import { Section } from "../components/Section";
import { UndoButton } from "../components/UndoButton";
import { formatCount } from "../format/numbers";
import { joinFacts } from "../format/text";
import { flowName } from "./names";

const OUTCOME_CLASSES = { ran: "good", skipped: "", failed: "error" };

type FlowResult = Reply<"run_flow">;
type Step = NonNullable<FlowResult["trace"]>[number];
type FlowTraceProps = { result: FlowResult };

/** How a run ended and each rule that it came to, above the data that it returned. It brings itself into view. */
export function FlowTrace({ result }: FlowTraceProps) {
  const container = useRef<HTMLDivElement>(null);
  useEffect(() => {
    container.current?.scrollIntoView({ block: "nearest" });
  }, [result]);

  const steps = result.trace ?? [];
  const failures = result.error ? [result.error] : reasonsForFailure(steps);
  const hasFailed = result.status === "error" || result.rules_failed > 0;
  const canUndo = !result.dry_run && result.actions_done > 0;
  return (
    <div ref={container} className="flow-result">
      <Section title="Trace" tools={canUndo && <UndoButton runId={result.run} />}>
        <p className={hasFailed ? "ending failed" : "ending"} role="status">
          {describeEnding(result)}
          {result.dry_run ? "; nothing was written." : "."}
        </p>
        <div className="steps">
          {failures.map((reason) => (
            <p key={reason} className="alert">
              {reason}
            </p>
          ))}
          {steps.map(renderStep)}
        </div>
      </Section>
      <Section title="Returned data">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: so that it can be scrolled from the keyboard */}
        <pre tabIndex={0}>{JSON.stringify(result.data, null, 2)}</pre>
      </Section>
    </div>
  );
}

/** Return how a run ended, in a few words. One in which a rule failed is not called done. */
function describeEnding(result: FlowResult): string {
  if (result.status === "error") return "Failed";
  if (result.status === "stopped") return "Stopped before its end";
  if (result.rules_failed === 0) return "Done";
  if (result.actions_done === 0) return "Every rule that ran failed";
  return `Ended, but ${formatCount(result.rules_failed, "rule")} failed`;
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
        <span className="clip grow">{step.rule}</span>
        <small>
          {flowName(step.source)}:{step.line}
        </small>
      </summary>
      <p className="faint">{joinFacts([step.why, `${step.ms} ms`])}</p>
      {step.output && <pre>{JSON.stringify(step.output, null, 2)}</pre>}
    </details>
  );
}
