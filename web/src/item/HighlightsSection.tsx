/** Showing a source's highlights, and a highlight's source. */

import { Copy, MessageSquareText, Trash2 } from "lucide-react";
import { useState } from "react";
import { may } from "../account/permissions";
import type { Item } from "../api/types";
import { tryOperation } from "../api/write";
import { Button, IconButton } from "../components/Button";
import { Section } from "../components/Section";
import { formatCount } from "../format/numbers";
import { joinFacts } from "../format/text";
import { Link } from "../navigation/Link";
import { navigate } from "../navigation/router";
import { itemUrl } from "../navigation/urls";
import { copyCited, type Highlight, highlightUrl, locatorOf, useHighlightOf, useHighlights } from "./highlights";
import { followsSource } from "./status";

type HighlightsSectionProps = { item: Item; hint?: string };

/** The highlights of a source or a work. If there are none it shows the hint, or without one, nothing. */
export function HighlightsSection({ item, hint }: HighlightsSectionProps) {
  const listing = useHighlights(followsSource(item) ? item.id : null);
  if (!listing || (listing.total === 0 && !hint)) return null;
  const unlisted = listing.total - listing.count;
  return (
    <Section title="Highlights">
      {listing.total === 0 && <p className="faint">{hint}</p>}
      <ul className="highlights">
        {listing.results.map((highlight) => (
          <HighlightRow key={highlight.id} highlight={highlight} />
        ))}
      </ul>
      {unlisted > 0 && <p className="faint">And {formatCount(unlisted, "more highlight")}.</p>}
    </Section>
  );
}

type HighlightRowProps = { highlight: Highlight };

/** A highlight's words, which lead to their place, with its comment and what can be done with it. */
function HighlightRow({ highlight }: HighlightRowProps) {
  const [isDeleting, setDeleting] = useState(false);
  const { id } = highlight;
  const facts = joinFacts([locatorOf(highlight), highlight.found === false ? "no longer in its source" : ""]);
  return (
    <li>
      <Link to={highlightUrl(highlight)} className="marked-words">
        {highlight.text || "A note on the page"}
      </Link>
      {highlight.comment && <p>{highlight.comment}</p>}
      {isDeleting ? (
        <div className="row wrap">
          {highlight.is_annotation && <small>The file keeps its own mark.</small>}
          <Button autoFocus onClick={() => setDeleting(false)}>
            Keep
          </Button>
          <Button className="danger" onClick={() => tryOperation("delete", { id })}>
            Delete for good
          </Button>
        </div>
      ) : (
        <div className="row">
          <small className="grow">{facts}</small>
          <IconButton icon={Copy} label="Copy with its citation" onClick={() => copyCited(highlight)} />
          <IconButton icon={MessageSquareText} label="Open its comment" onClick={() => navigate(itemUrl(id))} />
          {may("delete items") && (
            <IconButton icon={Trash2} label="Delete this highlight" onClick={() => setDeleting(true)} />
          )}
        </div>
      )}
    </li>
  );
}

type HighlightSourceProps = { item: Item };

/** For a highlight's own item, a link to its place in its source. It shows nothing if the store has no source. */
export function HighlightSource({ item }: HighlightSourceProps) {
  const highlight = useHighlightOf(item);
  if (!highlight) return null;
  return (
    <div className="row">
      <p className="item-lead grow">
        Marked in <Link to={highlightUrl(highlight)}>{joinFacts([highlight.source_title, locatorOf(highlight)])}</Link>
        {highlight.found === false && ", which no longer has these words"}
      </p>
      <IconButton icon={Copy} label="Copy with its citation" onClick={() => copyCited(highlight)} />
    </div>
  );
}
