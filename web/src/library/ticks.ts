/** The works that are ticked. They stay so while the table is sorted and filtered, and over a reload. */

import { callOperation } from "../api/client";
import type { Schema } from "../api/types";
import type { ChosenSource } from "../chat/conversation";
import { PersistentStore } from "../state/store";
import { selectionArguments, type WorkFilters } from "./address";
import { authorsInBrief, type Work } from "./works";

/** The most works that the server gives at once, unless its settings say otherwise. */
const WORKS_PER_REQUEST = 1000;

/** The ticked works, in the order in which they were ticked. */
export const ticks = new PersistentStore<ChosenSource[]>("ticks", []);

/** Tick some works, or take their ticks away. */
export function setTicked(works: Work[], isTicked: boolean) {
  const ids = new Set(works.map((work) => work.id));
  const others = ticks.get().filter((tick) => !ids.has(tick.id));
  ticks.set(isTicked ? [...others, ...works.map(asSource)] : others);
}

/** Return all the works that pass some filters, from every page. */
export async function fetchMatchingWorks(filters: WorkFilters): Promise<Work[]> {
  const works: Work[] = [];
  let page: Schema<"WorkList">;
  do {
    const paging = { limit: WORKS_PER_REQUEST, offset: works.length };
    page = await callOperation("list_works", { ...selectionArguments(filters), ...paging });
    works.push(...page.results);
  } while (page.count > 0 && works.length < page.total);
  return works;
}

/** Name a work as a source: by its authors and year, or by its title if it has no author. */
function asSource(work: Work): ChosenSource {
  const authors = authorsInBrief(work);
  if (!authors) return { id: work.id, title: work.title };
  return { id: work.id, title: `${authors} ${work.year ?? "n.d."}` };
}
