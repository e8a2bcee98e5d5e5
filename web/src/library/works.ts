/** Naming works. */

import type { Schema } from "../api/types";

/** A work as the library lists it. */
export type Work = Schema<"ListedWork">;

/** Return a work's authors as a citation names them: "Smith", "Smith and Chen" or "Smith et al.". */
export function authorsInBrief(work: Work): string {
  if (work.surnames.length > 2) return `${work.surnames[0]} et al.`;
  if (work.surnames.length === 1 && work.authors.length > 1) {
    // The authors share a surname, which is listed once.
    return `${work.surnames[0]} et al.`;
  }
  return work.surnames.join(" and ");
}
