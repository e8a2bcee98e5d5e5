/** The page of known errors and their solutions. */

import { useState } from "react";
import { useOperation } from "../api/cache";
import type { Reply } from "../api/types";
import { Page } from "../components/Page";
import { WhenLoaded } from "../components/WhenLoaded";
import { EntryList } from "../knowledge/EntryList";
import { ErrorCard, type Solution } from "../knowledge/ErrorCard";
import { NewButton } from "../knowledge/NewButton";
import { LooseForms } from "../knowledge/OpenForms";
import { EmptyList } from "./EmptyList";
import { ProjectMenu, useChoice, useProject, useSearchBox } from "./filters";
import { hasWords, withOtherMatches } from "./matching";
import { usePaging } from "./usePaging";

const CHOICES = { all: "All", solved: "Solved", unsolved: "Unsolved" };
const HINTS = { c: "record", e: "edit", w: "worked", x: "failed", a: "add a solution" };
const MOST_FOUND = 20;

/** The errors that have been recorded, or those like one that is pasted in the search box. */
export function ErrorsPage() {
  const { searchText, searchBox } = useSearchBox("Paste an error");
  const { chosen, chooser } = useChoice(CHOICES, "all");
  const project = useProject();
  const isFiltered = Boolean(searchText || project) || chosen !== "all";
  const { limit, renderShowMore } = usePaging(isFiltered);
  const listing = useOperation("list_errors", { limit }, { keepPrevious: true });
  const found = useSolutionsFor(searchText);
  const asFirstSeen = useFirstSeen();

  function newestFirst(one: Solution, other: Solution): number {
    return asFirstSeen(other).updated.localeCompare(asFirstSeen(one).updated);
  }

  function bestFirst(one: Solution, other: Solution): number {
    return netSuccesses(asFirstSeen(other)) - netSuccesses(asFirstSeen(one));
  }

  function isChosen(solutions: Solution[]): boolean {
    const isSolved = solutions.some((solution) => solution.worked > 0);
    return chosen === "all" || isSolved === (chosen === "solved");
  }

  function renderErrors({ results, count }: Reply<"list_errors">) {
    const matching = results.filter((each) => hasWords([each.whole_error, each.solution], searchText));
    const allSolutions = withOtherMatches(found, matching.toSorted(newestFirst));
    const inProject = allSolutions.filter((solution) => !project || solution.project === project);
    const solutionsByError = Map.groupBy(inProject, (solution) => solution.fingerprint);
    const errors = [...solutionsByError.values()].filter(isChosen);
    return (
      <>
        <LooseForms kinds={["solution"]} shownIds={errors.flat().map(({ id }) => id)} />
        {errors.length === 0 && (
          <EmptyList isFiltered={isFiltered} noun="errors" kind="solution" tool="record_error_solution" />
        )}
        {errors.map((solutions) => (
          <ErrorCard key={solutions[0]?.fingerprint} solutions={solutions.toSorted(bestFirst)} />
        ))}
        {renderShowMore(count)}
      </>
    );
  }

  const tools = (
    <div className="list-tools">
      {searchBox}
      <NewButton kind="solution">New error</NewButton>
    </div>
  );
  return (
    <Page title="Errors" description="What went wrong, and what worked." tools={tools}>
      <div className="list-filters">
        {chooser}
        <ProjectMenu entries={listing.data?.results ?? []} />
      </div>
      <EntryList hints={HINTS}>
        <WhenLoaded query={listing}>{renderErrors}</WhenLoaded>
      </EntryList>
    </Page>
  );
}

/** Return the solutions that an agent would be shown for an error. Without an error there are none. */
function useSolutionsFor(message: string): Solution[] {
  const searchArguments = message ? { error_message: message, limit: MOST_FOUND } : null;
  const search = useOperation("search_error", searchArguments, { keepPrevious: true });
  const ids = search.data?.results.map(({ id }) => id) ?? [];
  const hasAny = message !== "" && ids.length > 0;
  const listing = useOperation("list_errors", hasAny ? { ids } : null, { keepPrevious: true });
  return hasAny ? (listing.data?.results ?? []) : [];
}

/** Return a function that gives a solution as the page first had it. Sorted by that, marking one does not move it. */
function useFirstSeen() {
  const [seen] = useState(() => new Map<string, Solution>());
  return (solution: Solution): Solution => {
    const first = seen.get(solution.id) ?? solution;
    seen.set(solution.id, first);
    return first;
  };
}

/** Return how many more times a solution has worked than failed. */
function netSuccesses(solution: Solution): number {
  return solution.worked - solution.failed;
}
