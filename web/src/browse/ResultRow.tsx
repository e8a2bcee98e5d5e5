/** One row of the list of results. */

import type { Hit } from "../api/types";
import { DimensionDot } from "../components/DimensionDot";
import { formatLocation, formatTime } from "../format/numbers";
import { tagValues } from "../format/tags";
import { displayName, plainText } from "../format/text";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { highlightMatches, queryPattern, skipToFirstMatch } from "./highlight";

const MAX_DIMENSION_DOTS = 3;
/** Matches a text that is empty, or whose next word does not start in lower case. */
const STARTS_AFRESH = /^( \P{Ll}|$)/u;

type ResultRowProps = { hit: Hit; query: string; isOpen: boolean };

/** A link to a hit that shows its name, dimensions, status and excerpt, with the query's words marked. */
export function ResultRow({ hit, query, isOpen }: ResultRowProps) {
  const pattern = queryPattern(query);
  const dimensions = tagValues(hit.tags, "dimension").slice(0, MAX_DIMENSION_DOTS);
  const excerpt = skipToFirstMatch(excerptWithoutTitle(hit), pattern);
  const url = itemUrl(hit.id, { ...hit.location, query });
  return (
    <Link to={url} className="result" aria-current={isOpen ? "true" : undefined}>
      <span className="row">
        <strong className="clip grow">{highlightMatches(displayName(hit), pattern)}</strong>
        {dimensions.map((name) => (
          <DimensionDot key={name} name={name} title={name} />
        ))}
        <small>{statusLabel(hit)}</small>
      </span>
      <span className="excerpt">{highlightMatches(excerpt, pattern)}</span>
    </Link>
  );
}

/** Return the reason to doubt a hit, or else where its passage is, or else when it was updated. */
function statusLabel(hit: Hit): string {
  if (hit.superseded_by) return "superseded";
  if (hit.stale.length > 0) return "stale";
  if (hit.outdated) return `${hit.outdated} since indexing`;
  return formatLocation(hit.location) || formatTime(hit.updated);
}

/**
 * Return a hit's excerpt as plain text, less a heading that repeats the title.
 *
 * A sentence that starts so stays whole.
 */
function excerptWithoutTitle(hit: Hit): string {
  const excerpt = plainText(hit.excerpt);
  const afterTitle = excerpt.slice(hit.title.length);
  const startsWithHeading = excerpt.startsWith(hit.title) && STARTS_AFRESH.test(afterTitle);
  return startsWithHeading ? afterTitle : excerpt;
}
