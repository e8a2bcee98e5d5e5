/** The page of known errors and their solutions. */

import { ThumbsDown, ThumbsUp } from "lucide-react";
import { useState } from "react";
import { useOperation } from "../api/cache";
import type { Reply } from "../api/types";
import { Page } from "../components/Page";
import { WhenLoaded } from "../components/WhenLoaded";
import { formatCount } from "../format/numbers";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { EmptyList, FIRST_LIMIT, ShowMoreButton, useSearchBox } from "./listing";

const MAX_SOLUTION_LENGTH = 400;

type SolutionList = Reply<"list_errors">;
type Solution = SolutionList["results"][number];

/** The errors that have been recorded, or those like one that is pasted in the search box. */
export function ErrorsPage() {
  const { searchText, searchBox } = useSearchBox("Paste an error");
  const [limit, setLimit] = useState(FIRST_LIMIT);
  const listing = useOperation("list_errors", { limit }, { keepPrevious: true });
  const searchArguments = searchText ? { error_message: searchText, limit: 20 } : null;
  const found = useOperation("search_error", searchArguments, { keepPrevious: true }).data?.results;

  function renderErrors({ results, count }: SolutionList) {
    const allSolutions = searchText && found ? found : results;
    if (allSolutions.length === 0)
      return <EmptyList searchText={searchText} noun="errors" tool="record_error_solution" />;
    const solutionsByError = Map.groupBy(allSolutions, errorKey);
    return (
      <>
        {Array.from(solutionsByError, ([key, solutions]) => (
          <ErrorCard key={key} solutions={solutions} />
        ))}
        {!searchText && <ShowMoreButton count={count} limit={limit} onLimitChange={setLimit} />}
      </>
    );
  }

  return (
    <Page title="Errors" description="What has gone wrong before, and what worked." tools={searchBox}>
      <WhenLoaded query={listing}>{renderErrors}</WhenLoaded>
    </Page>
  );
}

type ErrorCardProps = { solutions: Solution[] };

/** One error's message, above its solutions with the most successful first. */
function ErrorCard({ solutions }: ErrorCardProps) {
  const ranked = solutions.toSorted((first, second) => netSuccesses(second) - netSuccesses(first));
  return (
    <article className="card">
      <pre>{solutions[0]?.error_message}</pre>
      {ranked.map((solution) => (
        <SolutionRow key={solution.id} solution={solution} />
      ))}
    </article>
  );
}

type SolutionRowProps = { solution: Solution };

/** A link to a solution, and how often it has worked and failed. One that has mostly failed is dimmed. */
function SolutionRow({ solution }: SolutionRowProps) {
  const { worked, failed } = solution;
  return (
    <div className="row">
      {solution.stale.length > 0 && <span className="chip">Stale</span>}
      <Link to={itemUrl(solution.id)} className={failed > worked ? "grow faint" : "grow"}>
        {solution.solution.slice(0, MAX_SOLUTION_LENGTH)}
      </Link>
      {worked > 0 && (
        <span className="chip good">
          <ThumbsUp size={12} aria-hidden /> worked {formatCount(worked, "time")}
        </span>
      )}
      {failed > 0 && (
        <span className="chip error">
          <ThumbsDown size={12} aria-hidden /> failed {formatCount(failed, "time")}
        </span>
      )}
    </div>
  );
}

/** Return the start of a solution's id, which all the solutions of one error share. */
function errorKey(solution: Solution) {
  return solution.id.split("/")[0];
}

/** Return how many more times a solution has worked than failed. */
function netSuccesses(solution: Solution): number {
  return solution.worked - solution.failed;
}
