/** Showing the entries of one turn. */

import { Check, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import { plainText } from "../format/plainText";
import { Answer } from "./Answer";
import { type Entry, parseJson, type ToolCall, type WorkerReport } from "./entries";
import { type FoundPassage, foundPassages } from "./passages";

type EntryListProps = { entries: Entry[] };

/** The messages, tool calls and workers' reports of a turn. */
export function EntryList({ entries }: EntryListProps) {
  const passages = foundPassages(entries);
  return entries.map((entry) => <EntryView key={entry.key} entry={entry} passages={passages} />);
}

type EntryViewProps = { entry: Entry; passages: FoundPassage[] };

/** One entry, in the form that suits its role. */
function EntryView({ entry, passages }: EntryViewProps) {
  if (entry.toolCall) return <ToolCallView toolCall={entry.toolCall} />;
  switch (entry.role) {
    case "user":
      return <p className="said">{entry.text}</p>;
    case "compaction":
      return <p className="aside">Earlier turns now reach the model as notes.</p>;
    case "assistant":
    case "worker":
      return (
        <div className={entry.role}>
          {entry.workerReport && <WorkerHeading {...entry.workerReport} />}
          <Answer entry={entry} passages={passages} />
        </div>
      );
    default:
      return <p className="aside">{entry.text}</p>;
  }
}

/** The line above a worker's report, which gives its status and its task. */
function WorkerHeading({ status, task }: WorkerReport) {
  return (
    <small className="row">
      <i className={`dot ${status}`} aria-hidden />
      <span className="clip" title={plainText(task)}>
        Worker {status}: {plainText(task)}
      </span>
    </small>
  );
}

type ToolCallViewProps = { toolCall: ToolCall };

/** A tool's name and first argument, which unfold to show all its arguments and its result. */
function ToolCallView({ toolCall }: ToolCallViewProps) {
  const status = toolStatus(toolCall);
  const argumentValues = Object.values(parseJson(toolCall.arguments) ?? {});
  const firstArgument = String(argumentValues[0] ?? "");
  return (
    <details className="tool">
      <summary className="clip">
        <status.icon size={13} className={status.className} role="img" aria-label={status.label} />{" "}
        {toolCall.name.replaceAll("_", " ")} <span className="faint">{firstArgument}</span>
      </summary>
      <pre>{indentJson(toolCall.arguments)}</pre>
      {toolCall.result && <pre>{indentJson(toolCall.result)}</pre>}
    </details>
  );
}

type ToolStatus = { icon: LucideIcon; label: string; className: string };

/** Return how to show that a tool call is running, is done or has failed. */
function toolStatus(toolCall: ToolCall): ToolStatus {
  if (toolCall.ok === undefined) return { icon: LoaderCircle, label: "Running", className: "spin" };
  if (toolCall.ok) return { icon: Check, label: "Done", className: "" };
  return { icon: TriangleAlert, label: "Failed", className: "" };
}

/** Return JSON text with indentation, and any other text as it is. */
function indentJson(text: string): string {
  const value = parseJson(text);
  if (value === undefined) return text;
  return JSON.stringify(value, null, 2);
}
