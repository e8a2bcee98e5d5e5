/** The list of who changed what, by day. */

import { useInfiniteQuery } from "@tanstack/react-query";
import { may } from "../account/permissions";
import { callOperation } from "../api/client";
import type { Reply } from "../api/types";
import { Button } from "../components/Button";
import { Section } from "../components/Section";
import { UndoButton } from "../components/UndoButton";
import { WhenLoaded } from "../components/WhenLoaded";
import { groupByDay } from "../format/days";
import { formatCount } from "../format/numbers";
import { plainText } from "../format/plainText";
import { joinFacts } from "../format/text";
import { ItemName } from "./ItemName";

const PAGE_SIZE = 50;

/** What one run wrote. */
type Change = Reply<"list_runs">["results"][number];

/** How an operation reads. One that is not here is told by what it did to its item. */
const OPERATION_VERBS: Record<string, string> = {
  append: "added to",
  tag: "changed the tags of",
  pin: "pinned or unpinned",
  move: "moved versions of",
  create_edge: "linked",
  update_edge: "changed an edge of",
  delete_edge: "removed an edge of",
  integrate: "added connections to",
  confirm: "confirmed",
  undo: "undid a change to",
  add: "took in a change to",
  refresh: "took in a change to",
  record_decision: "edited the decision on",
  record_error_solution: "edited or marked a solution to",
};
/** How an operation reads when it has made a new item. */
const CREATION_VERBS: Record<string, string> = {
  move: "moved versions of",
  record_decision: "recorded a decision on",
  record_error_solution: "recorded a solution to",
};
const ACTION_VERBS = { create: "added", update: "edited", derive: "enriched", delete: "deleted" };

/** The runs that wrote something, the latest first, with a button that goes further back. */
export function ChangeList() {
  const query = useInfiniteQuery({
    queryKey: ["list_runs", "pages"],
    queryFn: ({ pageParam }) => callOperation("list_runs", { limit: PAGE_SIZE, before: pageParam }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (page) => page.next_before ?? undefined,
  });
  return (
    <Section title="Changes">
      <WhenLoaded query={query}>
        {({ pages }) => {
          const changes = pages.flatMap((page) => page.results);
          if (changes.length === 0 && !query.hasNextPage) return <p className="faint">Nothing has been written yet.</p>;
          return [...groupByDay(changes, (change) => change.at)].map(([day, ofDay]) => (
            <div key={day} className="changes-of-day">
              <h3>{day}</h3>
              <ul className="table">
                {ofDay.map((change) => (
                  <ChangeRow key={change.run} change={change} />
                ))}
              </ul>
            </div>
          ));
        }}
      </WhenLoaded>
      {query.hasNextPage && <Button onClick={() => query.fetchNextPage()}>Show earlier</Button>}
    </Section>
  );
}

type ChangeRowProps = { change: Change };

/** Who did what to which items, and when, with a button that undoes it if that can be done. */
function ChangeRow({ change }: ChangeRowProps) {
  const { actor, agent, operation, action } = change;
  const otherItems = change.items - 1;
  const isOneGoneItem = !change.item_exists && otherItems === 0;
  // A member sees the kind of their own runs only, and may undo no other.
  const mayUndo = may("delete items") || change.kind !== null;
  const canUndo = mayUndo && !change.undone && operation !== "undo" && action !== "derive" && !isOneGoneItem;
  const occasion = joinFacts([agent && `for ${actor}`, describeTask(change)]);
  const time = new Date(change.at).toLocaleTimeString(undefined, { timeStyle: "short" });
  return (
    <li className="change">
      <time dateTime={change.at}>{time}</time>
      <div>
        <p>
          <strong>{agent || actor}</strong> <span className="faint">{verbOf(change)}</span>{" "}
          <ItemName id={change.item_id} title={change.item_title} exists={change.item_exists} />
          {otherItems > 0 && <span className="faint"> and {formatCount(otherItems, "other")}</span>}
        </p>
        {occasion && (
          <small className="clip" title={occasion}>
            {occasion}
          </small>
        )}
      </div>
      <div className="row wrap">
        {change.undone && <span className="chip">undone</span>}
        {change.partly_undone && <span className="chip warning">partly undone</span>}
        {canUndo && <UndoButton runId={change.run} />}
      </div>
    </li>
  );
}

/** Return the words for what a run did to its last item. */
function verbOf({ operation, action }: Change): string {
  if (action === "create") return CREATION_VERBS[operation] ?? ACTION_VERBS.create;
  return OPERATION_VERBS[operation] ?? ACTION_VERBS[action];
}

/** Return what a run was asked to do, or "" if that is not known. A workflow's task is its name and then its item. */
function describeTask(change: Change): string {
  if (!change.task) return "";
  if (change.kind === "workflow") return `in the workflow ${change.task.split(":")[0]}`;
  if (change.kind === "mcp") return plainText(change.task);
  return `asked “${plainText(change.task)}”`;
}
