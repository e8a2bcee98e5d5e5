/** The page of statistics, jobs and recent changes. */

import { useOperation } from "../api/cache";
import { countUnfinishedJobs } from "../api/changeFeed";
import type { Reply } from "../api/types";
import { tryOperation } from "../api/write";
import { Button } from "../components/Button";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { UndoButton } from "../components/UndoButton";
import { WhenLoaded } from "../components/WhenLoaded";
import { formatCount, formatTime } from "../format/numbers";
import { plainText } from "../format/text";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";

/** How an operation reads in the list of changes. One that is not here goes by its own name. */
const VERBS: Record<string, string> = {
  put: "wrote",
  append: "added to",
  add: "indexed",
  tag: "tagged",
  delete: "deleted",
  create_edge: "linked",
  undo: "undid a change to",
};

/** What one run wrote. */
type Change = Reply<"list_runs">["results"][number];

/** The size and spending of the knowledge base, its jobs and its latest changes. */
export function ActivityPage() {
  const query = useOperation("kb_stats", {});
  return (
    <Page title="Activity" description="Who changed what, what is queued, and what it has cost.">
      <WhenLoaded query={query}>{(stats) => <Figures stats={stats} />}</WhenLoaded>
      <JobsSection />
      <ChangesSection />
    </Page>
  );
}

type FiguresProps = { stats: Reply<"kb_stats"> };

/** A row of headline numbers. */
function Figures({ stats }: FiguresProps) {
  const spend = stats.spent_today;
  const decimals = spend.cost < 1 ? 4 : 2;
  const figures = {
    Items: stats.items.toLocaleString(),
    Edges: stats.edges.toLocaleString(),
    "Jobs to do": countUnfinishedJobs(stats.jobs).toLocaleString(),
    "Spent today": `$${spend.cost.toFixed(decimals)}`,
    "Tokens today": (spend.input_tokens + spend.output_tokens).toLocaleString(),
  };
  return (
    <dl className="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The first few jobs, each of which can be cancelled, or retried after an error. It shows nothing if there is none. */
function JobsSection() {
  const jobs = useOperation("list_jobs", { limit: 10 }).data?.jobs ?? [];
  if (jobs.length === 0) return null;
  return (
    <Section title="Jobs">
      <ul className="table">
        {jobs.map(({ id, state, kind, item_id, error }) => (
          <li key={id} className="row">
            <span className={state === "failed" ? "chip error" : "chip"}>{state}</span>
            <div className="grow">
              <Link to={itemUrl(item_id)}>
                {kind}: {shortId(item_id)}
              </Link>
              {error && <p className="faint">{error}</p>}
            </div>
            {error && <Button onClick={() => tryOperation("retry_jobs", { ids: [id] })}>Retry</Button>}
            <Button className="quiet" onClick={() => tryOperation("cancel_jobs", { ids: [id] })}>
              Cancel
            </Button>
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** The latest runs that wrote something. */
function ChangesSection() {
  const query = useOperation("list_runs", { limit: 100 });
  return (
    <Section title="Changes">
      <WhenLoaded query={query}>
        {({ results }) => (
          <ul className="table">
            {results.length === 0 && <li className="faint">Nothing has been written yet.</li>}
            {results.map((change) => (
              <ChangeRow key={change.run} change={change} />
            ))}
          </ul>
        )}
      </WhenLoaded>
    </Section>
  );
}

type ChangeRowProps = { change: Change };

/** Who did what to which items, and when, with a button that undoes it. An undo cannot itself be undone. */
function ChangeRow({ change }: ChangeRowProps) {
  const { actor, agent, operation } = change;
  const verb = VERBS[operation] ?? operation.replaceAll("_", " ");
  const action = plainText(change.task) || verb;
  const otherItems = change.items - 1;
  const canUndo = !change.undone && operation !== "undo";
  return (
    <li className="row">
      <div className="clip grow">
        <strong>{agent || actor}</strong> <span className="faint">{action}</span>{" "}
        <Link to={itemUrl(change.item_id)}>{changedItemName(change)}</Link>
        {otherItems > 0 && <span className="faint"> and {formatCount(otherItems, "other")}</span>}
      </div>
      <small>
        {agent && `for ${actor} · `}
        {formatTime(change.at)}
      </small>
      {change.undone && <span className="chip">undone</span>}
      {canUndo && <UndoButton runId={change.run} />}
    </li>
  );
}

/** Return what to call the item that a change names. A system item goes by its id. */
function changedItemName(change: Change): string | undefined {
  if (change.item_id.startsWith(".")) return change.item_id;
  return plainText(change.item_title) || shortId(change.item_id);
}

/** Return the last segment of an id that is a path or a URL. */
function shortId(id: string): string | undefined {
  const lastSegment = id.split("/").findLast(Boolean);
  return lastSegment?.replaceAll("%20", " ");
}
