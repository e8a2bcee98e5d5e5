/** The page of stale items. */

import { useOperation } from "../api/cache";
import type { Reply } from "../api/types";
import { EmptyState } from "../components/EmptyState";
import { Page } from "../components/Page";
import { WhenLoaded } from "../components/WhenLoaded";
import { displayName, plainText } from "../format/text";
import { StaleWarning } from "../item/Evidence";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";

/** The items whose evidence has changed, each with what changed. */
export function StalePage() {
  const query = useOperation("stale", { limit: 200 });
  return (
    <Page title="Stale" description="What rests on evidence that has changed.">
      <WhenLoaded query={query}>{renderStaleItems}</WhenLoaded>
    </Page>
  );
}

/** Return a card for each stale item, or a message if there is none. */
function renderStaleItems({ results }: Reply<"stale">) {
  if (results.length === 0) {
    return (
      <EmptyState title="Nothing is stale">
        Name a file or a function in backticks, and the note shows up here when that code changes.
      </EmptyState>
    );
  }
  return results.map((item) => (
    <article key={item.id} className="card">
      <Link to={itemUrl(item.id)}>
        <h2>{displayName(item)}</h2>
      </Link>
      {item.title && <p className="faint">{plainText(item.summary)}</p>}
      <StaleWarning itemId={item.id} changedEvidence={item.stale} />
    </article>
  ));
}
