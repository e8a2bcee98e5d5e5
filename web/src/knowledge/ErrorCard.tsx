/** One error in a list, with its solutions. */

import { Plus, ThumbsDown, ThumbsUp } from "lucide-react";
import { may } from "../account/permissions";
import { callOperation } from "../api/client";
import type { Schema } from "../api/types";
import { Button } from "../components/Button";
import { formatCount, formatTime } from "../format/numbers";
import { joinFacts } from "../format/text";
import { Markdown } from "../markdown/Markdown";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { act } from "./acting";
import { CapturedChip, EditButton, SupersededBy } from "./marks";
import { FormsOf } from "./OpenForms";
import { StaleWarning } from "./StaleWarning";
import { openForm, useIsEditing } from "./unsentForms";

export type Solution = Schema<"ListedSolution">;
type SolutionProps = { solution: Solution };

/** An error's message above its solutions, and the button that adds another. */
export function ErrorCard({ solutions }: { solutions: Solution[] }) {
  const last = solutions.at(-1);
  if (!last) return null;
  const addSolution = () => openForm({ kind: "solution", action: "follow", id: last.id });
  return (
    <article className="card">
      <ErrorMessage solution={last} />
      {solutions.map((solution) => (
        <SolutionEntry key={solution.id} solution={solution} />
      ))}
      {may("write notes") && (
        <footer className="entry-actions">
          <Button className="quiet" icon={Plus} aria-keyshortcuts="a" onClick={addSolution}>
            Add a solution
          </Button>
        </footer>
      )}
    </article>
  );
}

/** The headline of a solution's error, which unfolds to all of it if there is more. */
export function ErrorMessage({ solution }: SolutionProps) {
  if (solution.whole_error.trim() === solution.error_message) return <pre>{solution.error_message}</pre>;
  return (
    <details className="traceback">
      <summary className="mono">{solution.error_message}</summary>
      <pre>{solution.whole_error}</pre>
    </details>
  );
}

/** A solution, with how it has fared and what can be done to it. One that has mostly failed is dimmed. */
function SolutionEntry({ solution }: SolutionProps) {
  const { id, worked, failed, replacement } = solution;
  const isEditing = useIsEditing(id);
  return (
    <div className={failed > worked || replacement ? "solution faint" : "solution"} data-entry={id} tabIndex={-1}>
      {!isEditing && <Markdown text={solution.solution} itemId={id} />}
      <SupersededBy replacement={replacement} />
      {!replacement && <StaleWarning itemId={id} changedEvidence={solution.stale} />}
      <div className="row wrap">
        {worked > 0 && <span className="chip good">worked {formatCount(worked, "time")}</span>}
        {failed > 0 && <span className="chip error">failed {formatCount(failed, "time")}</span>}
        {replacement && <span className="chip">Superseded</span>}
        {solution.captured && <CapturedChip />}
        <Link to={itemUrl(id)} className="entry-title" aria-keyshortcuts="Enter" title="Open it">
          <small>{joinFacts([solution.project, formatTime(solution.updated)])}</small>
        </Link>
        <div className="entry-actions">
          {!solution.file && may("write notes") && <OutcomeButtons solution={solution} />}
          <EditButton target={{ kind: "solution", id }} file={solution.file} />
        </div>
      </div>
      <FormsOf id={id} />
    </div>
  );
}

/** The buttons that count one more attempt at a solution. */
function OutcomeButtons({ solution }: SolutionProps) {
  function report(worked: boolean) {
    const attempt = callOperation("record_error_solution", {
      id: solution.id,
      if_version: solution.version,
      error_message: solution.whole_error,
      solution: solution.solution,
      worked,
    });
    return act(attempt);
  }

  return (
    <>
      <Button className="quiet" icon={ThumbsUp} aria-keyshortcuts="w" onClick={() => report(true)}>
        Worked
      </Button>
      <Button className="quiet" icon={ThumbsDown} aria-keyshortcuts="x" onClick={() => report(false)}>
        Failed
      </Button>
    </>
  );
}
