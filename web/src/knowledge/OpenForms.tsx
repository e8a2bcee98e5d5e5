/** Showing the open forms: each in its record's entry, or above the list if that entry is not on show. */

import { DecisionForm } from "./DecisionForm";
import { NewRuleForm, RuleTextForm } from "./RuleForms";
import { SolutionForm } from "./SolutionForm";
import { type FormTarget, formName, type UnsentForm, useOpenForms } from "./unsentForms";

type FormsOfProps = { id: string };

/** The forms that are open for one record. */
export function FormsOf({ id }: FormsOfProps) {
  const forms = useOpenForms().filter((form) => form.id === id);
  return forms.map((form) => <AnyForm key={formName(form)} form={form} />);
}

type LooseFormsProps = { kinds: FormTarget["kind"][]; shownIds: string[] };

/** The forms of some kinds that no entry shows: those of new records, and of ones that are filtered out or deleted. */
export function LooseForms({ kinds, shownIds }: LooseFormsProps) {
  const forms = useOpenForms().filter((form) => kinds.includes(form.kind) && !shownIds.includes(form.id));
  return forms.map((form) => (
    <div key={formName(form)} className="card loose">
      <AnyForm form={form} />
    </div>
  ));
}

/** The form that suits a kind of record. */
function AnyForm({ form }: { form: UnsentForm }) {
  if (form.kind === "decision") return <DecisionForm form={form} />;
  if (form.kind === "solution") return <SolutionForm form={form} />;
  if (form.action === "new") return <NewRuleForm form={form} />;
  return <RuleTextForm form={form} />;
}
