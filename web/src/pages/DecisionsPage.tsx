/** The page of the team's decisions. */

import { useState } from "react";
import { useOperation } from "../api/cache";
import type { Reply } from "../api/types";
import { Page } from "../components/Page";
import { WhenLoaded } from "../components/WhenLoaded";
import { joinFacts } from "../format/text";
import { StaleWarning } from "../item/Evidence";
import { Markdown } from "../markdown/Markdown";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { EmptyList, FIRST_LIMIT, ShowMoreButton, useSearchBox } from "./listing";

type DecisionList = Reply<"list_decisions">;

/** The decisions that have been recorded, or the precedents for a topic that is searched for. */
export function DecisionsPage() {
  const { searchText, searchBox } = useSearchBox("Look for a precedent");
  const [limit, setLimit] = useState(FIRST_LIMIT);
  const listing = useOperation("list_decisions", { limit }, { keepPrevious: true });
  const searchArguments = searchText ? { topic: searchText, limit: 20 } : null;
  const found = useOperation("check_decision", searchArguments, { keepPrevious: true }).data?.decisions;

  function renderDecisions({ results, count }: DecisionList) {
    const decisions = searchText && found ? found : results;
    if (decisions.length === 0) return <EmptyList searchText={searchText} noun="decisions" tool="record_decision" />;
    return (
      <>
        {decisions.map((decision) => (
          <DecisionCard key={decision.id} decision={decision} />
        ))}
        {!searchText && <ShowMoreButton count={count} limit={limit} onLimitChange={setLimit} />}
      </>
    );
  }

  return (
    <Page title="Decisions" description="What was chosen, and why." tools={searchBox}>
      <WhenLoaded query={listing}>{renderDecisions}</WhenLoaded>
    </Page>
  );
}

type DecisionCardProps = { decision: DecisionList["results"][number] };

/** One decision, with its rationale and alternatives. A superseded one is dimmed, and links to its successor. */
function DecisionCard({ decision }: DecisionCardProps) {
  const successorId = decision.superseded_by;
  return (
    <article className={successorId ? "card past" : "card"}>
      <div className="row">
        <Link to={itemUrl(decision.id)} className="grow">
          <h2>{decision.topic || decision.id}</h2>
        </Link>
        {successorId && (
          <Link to={itemUrl(successorId)} className="chip">
            Superseded
          </Link>
        )}
        <small>{joinFacts([decision.project, decision.author, decision.date])}</small>
      </div>
      <Markdown text={decision.decision} />
      {decision.rationale && <p className="faint">{decision.rationale}</p>}
      {decision.alternatives.length > 0 && <small>Instead of: {decision.alternatives.join("; ")}</small>}
      {!successorId && decision.check && <small>Reviews enforce it.</small>}
      {!successorId && <StaleWarning itemId={decision.id} changedEvidence={decision.stale} />}
    </article>
  );
}
