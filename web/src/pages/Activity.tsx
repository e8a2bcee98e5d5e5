import { call, useOp } from "../api";
import { UndoButton } from "../chat/Undo";
import { unfinished } from "../live";
import { attempt } from "../notices";
import { itemUrl, Link } from "../router";
import { Button, Loaded, Page, Section } from "../ui";
import { counted, plain, when } from "../words";

const VERBS: Record<string, string> = {
  put: "wrote",
  append: "added to",
  add: "indexed",
  tag: "tagged",
  delete: "deleted",
  create_edge: "linked",
  undo: "undid a change to",
};

export function Activity() {
  return (
    <Page title="Activity" about="Who changed what, what is queued, and what it has cost.">
      <Loaded query={useOp("kb_stats", {})}>
        {({ items, edges, jobs, spent_today: spent }) => {
          const figures = {
            Items: items.toLocaleString(),
            Edges: edges.toLocaleString(),
            "Jobs to do": unfinished(jobs).toLocaleString(),
            "Spent today": `$${spent.cost.toFixed(spent.cost < 1 ? 4 : 2)}`,
            "Tokens today": (spent.input_tokens + spent.output_tokens).toLocaleString(),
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
        }}
      </Loaded>
      <Jobs />
      <Changes />
    </Page>
  );
}

function Jobs() {
  const jobs = useOp("list_jobs", { limit: 10 }).data?.jobs ?? [];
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
            {error && <Button onClick={() => attempt(call("retry_jobs", { ids: [id] }))}>Retry</Button>}
            <Button className="quiet" onClick={() => attempt(call("cancel_jobs", { ids: [id] }))}>
              Cancel
            </Button>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Changes() {
  return (
    <Section title="Changes">
      <Loaded query={useOp("list_runs", { limit: 100 })}>
        {({ results }) => (
          <ul className="table">
            {results.length === 0 && <li className="faint">Nothing has been written yet.</li>}
            {results.map(({ run, actor, agent, task, operation, items, item_id, item_title, at, undone }) => (
              <li key={run} className="row">
                <div className="clip grow">
                  <strong>{agent || actor}</strong>{" "}
                  <span className="faint">{plain(task) || (VERBS[operation] ?? operation.replaceAll("_", " "))}</span>{" "}
                  <Link to={itemUrl(item_id)}>
                    {item_id.startsWith(".") ? item_id : plain(item_title) || shortId(item_id)}
                  </Link>
                  {items > 1 && <span className="faint"> and {counted(items - 1, "other")}</span>}
                </div>
                <small>
                  {agent && `for ${actor} · `}
                  {when(at)}
                </small>
                {undone ? <span className="chip">undone</span> : operation !== "undo" && <UndoButton run={run} />}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

function shortId(id: string) {
  return id.split("/").findLast(Boolean)?.replaceAll("%20", " ");
}
