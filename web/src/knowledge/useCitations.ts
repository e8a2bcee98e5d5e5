/** The evidence of a record, as its form shows and sends it. */

import { useOperation } from "../api/cache";
import { linesOf } from "./RecordForm";
import type { UnsentForm } from "./unsentForms";

/** Read the text that a form's field for evidence starts with. Only that of an edit has any. */
export function useCitations(form: UnsentForm) {
  const isEdit = form.action === "edit";
  const { data, error, refetch } = useOperation("list_evidence", isEdit ? { id: form.id } : null);
  const text = data?.results.map((cited) => cited.evidence).join("\n");
  return { data: isEdit ? text : "", error, refetch };
}

/** Return the evidence to send. It is left out unless it was changed, as citing it again would clear a stale mark. */
export function changedCitations(form: UnsentForm): string[] | undefined {
  if (form.typed.evidence === undefined) return undefined;
  return linesOf(form.typed.evidence);
}
