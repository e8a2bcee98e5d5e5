/** The form that records, edits or supersedes a decision. */

import { useOperation } from "../api/cache";
import { callOperation } from "../api/client";
import type { Reply, Schema } from "../api/types";
import { WhenLoaded } from "../components/WhenLoaded";
import { displayName } from "../format/text";
import { EVIDENCE_FIELD, type Field, PROJECT_FIELD } from "./FormField";
import { linesOf, RecordForm } from "./RecordForm";
import type { UnsentForm, Values } from "./unsentForms";
import { changedCitations, useCitations } from "./useCitations";

const MOST_OFFERED = 200;
const TITLES = { new: "Record a decision", edit: "Edit the decision", follow: "Supersede the decision" };

const TEXT_FIELDS: Field[] = [
  { name: "topic", label: "Topic", isRequired: true },
  { name: "decision", label: "Decision", shape: "text", isRequired: true },
  { name: "rationale", label: "Why", shape: "text" },
  { name: "alternatives", label: "Instead of", hint: "What was rejected, one to a line.", shape: "text" },
];
const CHECK_FIELD: Field = {
  name: "check",
  label: "Check",
  hint: "Makes reviews enforce it: an ast-grep rule in a ```check python fence.",
  shape: "code",
  isExtra: true,
};

type Decision = Schema<"ListedDecision">;
type DecisionFormProps = { form: UnsentForm };

/** The form of a decision. An edit corrects its wording; a change of mind supersedes it. */
export function DecisionForm({ form }: DecisionFormProps) {
  const query = useOperation("list_decisions", form.id ? { ids: [form.id] } : null);
  const others = useOperation("list_decisions", { limit: MOST_OFFERED }).data?.results ?? [];
  const evidence = useCitations(form);
  const record = query.data?.results[0];
  if (form.id && !query.data) return <WhenLoaded query={query}>{() => null}</WhenLoaded>;
  if (evidence.data === undefined) return <WhenLoaded query={evidence}>{() => null}</WhenLoaded>;
  const edited = form.action === "edit" ? record : undefined;

  async function save(values: Values) {
    const supersededId = form.action === "follow" ? record?.id : values.supersedes;
    const reply = await callOperation("record_decision", {
      id: edited?.id,
      if_version: edited?.version,
      topic: values.topic ?? "",
      decision: values.decision ?? "",
      rationale: values.rationale,
      alternatives: linesOf(values.alternatives),
      check: values.check,
      supersedes: supersededId ? [supersededId] : undefined,
      project: form.action === "new" ? values.project || undefined : values.project,
      evidence: changedCitations(form),
    });
    return { id: reply.id, warnings: warningsOf(reply) };
  }

  const fields = [...TEXT_FIELDS, EVIDENCE_FIELD, CHECK_FIELD];
  if (form.action !== "follow" && !record?.superseded_by) fields.push(supersedesField(others, form.id));
  if (form.action === "new") fields.push(PROJECT_FIELD);
  return (
    <RecordForm
      form={form}
      title={TITLES[form.action]}
      fields={fields}
      current={startingValues(form, record, evidence.data)}
      saveLabel={edited?.captured ? "Save and accept" : undefined}
      onSave={save}
    >
      {form.action === "follow" && record?.superseded_by && (
        <p className="alert">Someone has superseded it meanwhile. Read their decision before you save yours.</p>
      )}
      {form.action === "follow" && record?.check && (
        <p className="faint">Reviews will stop enforcing the old decision's check.</p>
      )}
    </RecordForm>
  );
}

/** Return the values that a form starts from, or null if its decision has been deleted. */
function startingValues(form: UnsentForm, record: Decision | undefined, evidence: string): Values | null {
  if (form.action === "new") return {};
  if (!record) return null;
  const { topic, project, decision, rationale, check } = record;
  if (form.action === "follow") return { topic, project };
  return { topic, project, decision, rationale, check, evidence, alternatives: record.alternatives.join("\n") };
}

/** Return the menu of the standing decisions that one may replace. */
function supersedesField(decisions: Decision[], ownId: string): Field {
  const choices: [string, string][] = [["", "Nothing"]];
  for (const other of decisions) {
    if (other.id === ownId || other.superseded_by) continue;
    choices.push([other.id, `${other.topic}: ${displayName({ id: other.id, summary: other.decision })}`]);
  }
  return { name: "supersedes", label: "Supersedes", choices, isExtra: true };
}

/** Return a reply's warnings, with that of an earlier decision in the page's own terms. */
function warningsOf({ earlier, warnings }: Reply<"record_decision">): string[] {
  const other = earlier[0];
  if (!other) return warnings;
  const advice = `The decision on “${other.topic}” still stands. To replace it, edit yours and choose it under Supersedes.`;
  return [...warnings.filter((warning) => !warning.includes(other.id)), advice];
}
