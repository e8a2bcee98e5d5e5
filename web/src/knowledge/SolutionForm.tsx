/** The form that records an error with its solution, edits that, or adds another solution. */

import { useOperation } from "../api/cache";
import { callOperation } from "../api/client";
import type { Schema } from "../api/types";
import { WhenLoaded } from "../components/WhenLoaded";
import { EVIDENCE_FIELD, type Field, PROJECT_FIELD } from "./FormField";
import { RecordForm } from "./RecordForm";
import type { UnsentForm, Values } from "./unsentForms";
import { changedCitations, useCitations } from "./useCitations";

const TITLES = { new: "Record an error", edit: "Edit the solution", follow: "Add a solution" };

const ERROR_FIELD: Field = {
  name: "error",
  label: "Error",
  hint: "As it was printed, with its traceback. Credentials are masked.",
  shape: "code",
  isRequired: true,
};
const SOLUTION_FIELD: Field = { name: "solution", label: "Solution", shape: "text", isRequired: true };
const OUTCOME_FIELD: Field = {
  name: "outcome",
  label: "Outcome",
  choices: [
    ["", "It worked"],
    ["failed", "It failed"],
  ],
};
const SITUATION_FIELD: Field = { name: "situation", label: "Situation", hint: "Such as startup.", isExtra: true };

const FIELDS = {
  new: [ERROR_FIELD, SOLUTION_FIELD, OUTCOME_FIELD, EVIDENCE_FIELD, SITUATION_FIELD, PROJECT_FIELD],
  edit: [ERROR_FIELD, SOLUTION_FIELD, EVIDENCE_FIELD],
  follow: [SOLUTION_FIELD, OUTCOME_FIELD, EVIDENCE_FIELD, SITUATION_FIELD],
};

type SolutionFormProps = { form: UnsentForm };

/** The form of a solution. An edit leaves its record of attempts as it is. */
export function SolutionForm({ form }: SolutionFormProps) {
  const query = useOperation("list_errors", form.id ? { ids: [form.id] } : null);
  const evidence = useCitations(form);
  const record = query.data?.results[0];
  if (form.id && !query.data) return <WhenLoaded query={query}>{() => null}</WhenLoaded>;
  if (evidence.data === undefined) return <WhenLoaded query={evidence}>{() => null}</WhenLoaded>;
  const edited = form.action === "edit" ? record : undefined;

  function save(values: Values) {
    return callOperation("record_error_solution", {
      id: edited?.id,
      if_version: edited?.version,
      tried: !edited,
      error_message: values.error ?? "",
      solution: values.solution ?? "",
      worked: values.outcome !== "failed",
      context: values.situation,
      project: form.action === "new" ? values.project || undefined : values.project,
      evidence: changedCitations(form),
    });
  }

  return (
    <RecordForm
      form={form}
      title={TITLES[form.action]}
      fields={FIELDS[form.action]}
      current={startingValues(form, record, evidence.data)}
      saveLabel={edited?.captured ? "Save and accept" : undefined}
      onSave={save}
    />
  );
}

/** Return the values that a form starts from, or null if its solution has been deleted. */
function startingValues(form: UnsentForm, record: Schema<"ListedSolution"> | undefined, evidence: string) {
  if (form.action === "new") return {};
  if (!record) return null;
  const values: Values = { error: record.whole_error, project: record.project };
  if (form.action === "follow") return values;
  return { ...values, solution: record.solution, evidence };
}
