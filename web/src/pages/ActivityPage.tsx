/** The page of statistics, jobs and recent changes. */

import { may } from "../account/permissions";
import { ChangeList } from "../activity/ChangeList";
import { ItemName } from "../activity/ItemName";
import { useOperation } from "../api/cache";
import { countUnfinishedJobs, latestFeedEvent } from "../api/changeFeed";
import type { Reply } from "../api/types";
import { tryOperation } from "../api/write";
import { Button } from "../components/Button";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { WhenLoaded } from "../components/WhenLoaded";
import { formatCost, formatCount } from "../format/numbers";
import { useStore } from "../state/store";

/** The size and spending of the knowledge base, its jobs and its latest changes. */
export function ActivityPage() {
  const query = useOperation("kb_stats", {});
  return (
    <Page title="Activity" description="Who changed what, what is queued, and what it has cost.">
      <WhenLoaded query={query}>{(stats) => <Figures stats={stats} />}</WhenLoaded>
      <JobsSection />
      <ChangeList />
    </Page>
  );
}

type FiguresProps = { stats: Reply<"kb_stats"> };

/** A row of headline numbers. */
function Figures({ stats }: FiguresProps) {
  const spend = stats.spent_today;
  const jobs = useStore(latestFeedEvent)?.jobs ?? stats.jobs;
  const figures = {
    Items: stats.items.toLocaleString(),
    Edges: stats.edges.toLocaleString(),
    "Jobs to do": countUnfinishedJobs(jobs).toLocaleString(),
    "Spent today": formatCost(spend),
    "Tokens today": (spend.input_tokens + spend.output_tokens).toLocaleString(),
  };
  return (
    <>
      <dl className="figures totals">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {spend.unpriced > 0 && (
        <p className="faint unpriced">
          No price is known for {formatCount(spend.unpriced, "model call")} today, so the daily cap leaves that cost
          out.
        </p>
      )}
    </>
  );
}

/** The first few jobs, which an owner can cancel, or retry after an error. It shows nothing if there is none. */
function JobsSection() {
  const jobs = useOperation("list_jobs", { limit: 10 }).data?.jobs ?? [];
  const mayManage = may("change dot-prefixed items");
  if (jobs.length === 0) return null;
  return (
    <Section title="Jobs">
      <ul className="table">
        {jobs.map(({ id, state, kind, item_id, item_title, error }) => (
          <li key={id} className="row">
            <span className={state === "failed" ? "chip error" : "chip"}>{state}</span>
            <div className="grow">
              <span className="faint">{kind} for</span> <ItemName id={item_id} title={item_title} />
              {error && <p className="faint">{error}</p>}
            </div>
            {mayManage && error && <Button onClick={() => tryOperation("retry_jobs", { ids: [id] })}>Retry</Button>}
            {mayManage && (
              <Button className="quiet" onClick={() => tryOperation("cancel_jobs", { ids: [id] })}>
                Cancel
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
