/** The inbox: what needs a person. */

import { type ReactNode, useState } from "react";
import { may } from "../account/permissions";
import { useOperation } from "../api/cache";
import type { Hit } from "../api/types";
import { Button } from "../components/Button";
import { EmptyState } from "../components/EmptyState";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { WhenLoaded } from "../components/WhenLoaded";
import { plainText } from "../format/plainText";
import { DecisionText } from "../knowledge/DecisionCard";
import { EntryList } from "../knowledge/EntryList";
import { ErrorMessage } from "../knowledge/ErrorCard";
import { accept, type Captured, CapturedCard, StaleCard } from "../knowledge/InboxCards";
import { LooseForms } from "../knowledge/OpenForms";
import { INBOX_LIMIT, STALE_PATH, useInbox } from "../knowledge/useInbox";
import { Markdown } from "../markdown/Markdown";
import { currentUrl } from "../navigation/router";
import { useStore } from "../state/store";
import { NoMatches } from "./EmptyList";
import { useChoice, useSearchBox } from "./filters";
import { hasWords } from "./matching";

const CHOICES = { all: "All", stale: "Stale", captured: "Captured" };
const HINTS = { y: "confirm or accept", e: "edit", x: "dismiss" };
/** Each stale item on show is judged again after every write, so they are shown a few at a time. */
const STALE_AT_ONCE = 20;

/** Stale knowledge with its diffs, and what was captured from coding sessions. */
export function InboxPage() {
  const { searchText, searchBox } = useSearchBox("Filter the inbox");
  const isStalePath = useStore(currentUrl).pathname === STALE_PATH;
  const { chosen, chooser } = useChoice(CHOICES, isStalePath ? "stale" : "all");
  const [staleShown, setStaleShown] = useState(STALE_AT_ONCE);
  const inbox = useInbox();

  function matches(item: Hit | Captured): boolean {
    return hasWords([item.title, item.summary], searchText);
  }

  const allStale = chosen === "captured" ? [] : (inbox.stale.data?.results.filter(matches) ?? []);
  const stale = allStale.slice(0, staleShown);
  const captured = chosen === "stale" ? [] : (inbox.captured.data?.results.filter(matches) ?? []);
  const capturedIds = captured.map((item) => item.id);
  const sessions = captured.filter((item) => item.kind === "conversation");
  const lessons = captured.filter((item) => item.kind !== "conversation");
  const isCutShort = inbox.stale.data?.count === INBOX_LIMIT || inbox.captured.data?.count === INBOX_LIMIT;

  function renderEntries() {
    return (
      <>
        <LooseForms kinds={["decision", "solution"]} shownIds={["", ...capturedIds, ...stale.map(({ id }) => id)]} />
        {stale.length + captured.length === 0 && (searchText ? <NoMatches /> : <EmptyInbox chosen={chosen} />)}
        {stale.length > 0 && (
          <Section title="Stale">
            {stale.map((item) => (
              <StaleCard key={item.id} item={item} hasForms={!capturedIds.includes(item.id)} />
            ))}
            {allStale.length > staleShown && (
              <Button onClick={() => setStaleShown(staleShown + STALE_AT_ONCE)}>Show more</Button>
            )}
          </Section>
        )}
        {lessons.length > 0 && <CapturedLessons items={lessons} />}
        {sessions.length > 0 && <CapturedSessions items={sessions} />}
        {isCutShort && <p className="faint">More will come in as you deal with these.</p>}
      </>
    );
  }

  return (
    <Page title="Inbox" description="What needs a person." tools={searchBox}>
      <div className="list-filters">{chooser}</div>
      {inbox.stale.data?.warnings.map((warning) => (
        <p key={warning} className="alert">
          {warning}
        </p>
      ))}
      <EntryList hints={HINTS}>
        <WhenLoaded query={inbox.stale.data ? inbox.captured : inbox.stale}>{renderEntries}</WhenLoaded>
      </EntryList>
    </Page>
  );
}

type CapturedProps = { items: Captured[] };

/** The fixes and the decisions that were captured, each with its whole text. */
function CapturedLessons({ items }: CapturedProps) {
  const wanted = { ids: items.map((item) => item.id), limit: INBOX_LIMIT };
  const decisions = useOperation("list_decisions", wanted, { keepPrevious: true }).data?.results;
  const solutions = useOperation("list_errors", wanted, { keepPrevious: true }).data?.results;

  function renderText(item: Captured): ReactNode {
    const decision = decisions?.find(({ id }) => id === item.id);
    if (decision) return <DecisionText decision={decision} />;
    const solution = solutions?.find(({ id }) => id === item.id);
    if (!solution) return <p className="faint">{plainText(item.summary)}</p>;
    return (
      <>
        {solution.whole_error !== item.title && <ErrorMessage solution={solution} />}
        <Markdown text={solution.solution} itemId={item.id} />
      </>
    );
  }

  return (
    <Section title="Captured fixes and decisions">
      {items.map((item) => (
        <CapturedCard key={item.id} item={item}>
          {renderText(item)}
        </CapturedCard>
      ))}
    </Section>
  );
}

/** The records of coding sessions. There is one for every session, so they can be accepted together. */
function CapturedSessions({ items }: CapturedProps) {
  const acceptAll = items.length > 1 && may("write notes") && (
    <Button onClick={() => accept(items)}>Accept all {items.length}</Button>
  );
  return (
    <Section title="Captured sessions" tools={acceptAll}>
      {items.map((item) => (
        <CapturedCard key={item.id} item={item}>
          <p className="faint">{plainText(item.summary)}</p>
        </CapturedCard>
      ))}
    </Section>
  );
}

/** Says that nothing is waiting, and what would. */
function EmptyInbox({ chosen }: { chosen: keyof typeof CHOICES }) {
  const titles = { all: "Nothing needs you", stale: "Nothing is stale", captured: "Nothing captured is waiting" };
  return (
    <EmptyState title={titles[chosen]}>
      A note or a decision comes here when the code that it cites changes. After <code>lorewell install</code>, so does
      what coding agents learn in their sessions.
    </EmptyState>
  );
}
