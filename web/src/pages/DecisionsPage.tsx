/** The page of the team's decisions. */

import { useOperation } from "../api/cache";
import type { Reply, Schema } from "../api/types";
import { Page } from "../components/Page";
import { WhenLoaded } from "../components/WhenLoaded";
import { DecisionCard } from "../knowledge/DecisionCard";
import { EntryList } from "../knowledge/EntryList";
import { NewButton } from "../knowledge/NewButton";
import { LooseForms } from "../knowledge/OpenForms";
import { EmptyList } from "./EmptyList";
import { ProjectMenu, useChoice, useProject, useSearchBox } from "./filters";
import { hasWords, withOtherMatches } from "./matching";
import { usePaging } from "./usePaging";

const CHOICES = { all: "All", accepted: "Standing", superseded: "Superseded" };
const HINTS = { c: "record", e: "edit", s: "supersede", Enter: "open" };
const MOST_PRECEDENTS = 20;

type Decision = Schema<"ListedDecision">;

/** The decisions that have been recorded, or the precedents for a topic that is searched for. */
export function DecisionsPage() {
  const { searchText, searchBox } = useSearchBox("Look for a precedent");
  const { chosen, chooser } = useChoice(CHOICES, "all");
  const project = useProject();
  const isFiltered = Boolean(searchText || project) || chosen !== "all";
  const { limit, renderShowMore } = usePaging(isFiltered);
  const listing = useOperation("list_decisions", { limit }, { keepPrevious: true });
  const precedents = usePrecedents(searchText);

  function passesFilters(decision: Decision): boolean {
    return (chosen === "all" || decision.status === chosen) && (!project || decision.project === project);
  }

  function renderDecisions({ results, count }: Reply<"list_decisions">) {
    const matching = results.filter((each) => hasWords([each.topic, each.decision, each.rationale], searchText));
    const decisions = withOtherMatches(precedents, matching).filter(passesFilters);
    return (
      <>
        <LooseForms kinds={["decision"]} shownIds={decisions.map(({ id }) => id)} />
        {decisions.length === 0 && (
          <EmptyList isFiltered={isFiltered} noun="decisions" kind="decision" tool="record_decision" />
        )}
        {decisions.map((decision) => (
          <DecisionCard key={decision.id} decision={decision} />
        ))}
        {renderShowMore(count)}
      </>
    );
  }

  const tools = (
    <div className="list-tools">
      {searchBox}
      <NewButton kind="decision">New decision</NewButton>
    </div>
  );
  return (
    <Page title="Decisions" description="What was chosen, and why." tools={tools}>
      <div className="list-filters">
        {chooser}
        <ProjectMenu entries={listing.data?.results ?? []} />
      </div>
      <EntryList hints={HINTS}>
        <WhenLoaded query={listing}>{renderDecisions}</WhenLoaded>
      </EntryList>
    </Page>
  );
}

/** Return the decisions that an agent would be shown for a topic. Without a topic there are none. */
function usePrecedents(topic: string): Decision[] {
  const search = useOperation("check_decision", topic ? { topic, limit: MOST_PRECEDENTS } : null, {
    keepPrevious: true,
  });
  const ids = search.data?.decisions.map(({ id }) => id) ?? [];
  const hasAny = topic !== "" && ids.length > 0;
  const listing = useOperation("list_decisions", hasAny ? { ids } : null, { keepPrevious: true });
  return hasAny ? (listing.data?.results ?? []) : [];
}
