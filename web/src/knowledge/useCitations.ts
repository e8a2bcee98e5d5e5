/** The evidence of a record, as its form shows and sends it. */

import { useOperation } from "../api/cache";
import { linesOf } from "./RecordForm";
import type { UnsentForm } from "./unsentForms";

/** Return the text of a form's field for evidence, which is undefined while it loads. Only an edit starts with any. */
export function useCitations(form: UnsentForm): string | undefined {
  const isEdit = form.action === "edit";
  const query = useOperation("list_evidence", isEdit ? { id: form.id } : null);
  if (!isEdit) return "";
  return query.data?.results.map((cited) => cited.evidence).join("\n");
}

/** Return the evidence to send. It is left out unless it was changed, as citing it again would clear a stale mark. */
export function changedCitations(form: UnsentForm): string[] | undefined {
  if (form.typed.evidence === undefined) return undefined;
  return linesOf(form.typed.evidence);
}
