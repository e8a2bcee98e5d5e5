/** Which grant it takes to write each kind of record. */

import type { Grant } from "../account/permissions";
import type { FormTarget } from "./unsentForms";

/** Return the grant that saving a form takes. A built-in rule is written in a dot-prefixed item. */
export function grantToWrite({ kind, source }: Pick<FormTarget, "kind" | "source">): Grant {
  if (kind !== "rule") return "write notes";
  return source?.startsWith(".") ? "change dot-prefixed items" : "write docs";
}
