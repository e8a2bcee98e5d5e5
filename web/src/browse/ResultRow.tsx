/** One row of the list of results. */

import { memo } from "react";
import type { Hit } from "../api/types";
import { DimensionDot } from "../components/DimensionDot";
import { formatLocation, formatTime } from "../format/numbers";
import { tagValues } from "../format/tags";
import { displayName, plainExcerpt } from "../format/text";
import { openItem } from "../navigation/cursor";
import { Link } from "../navigation/Link";
import { highlightMatches, queryPattern, skipToBestMatch } from "./highlight";
import { hitUrl } from "./search";

/** The height of every row, in pixels. */
export const ROW_HEIGHT = 84;
const MAX_DIMENSION_DOTS = 3;
/** Matches a text that is empty, or whose next word does not start in lower case. */
const STARTS_AFRESH = /^( \P{Ll}|$)/u;

type ResultRowProps = {
  hit: Hit;
  index: number;
  query: string;
  isOpen: boolean;
  /** Whether it is the one row that Tab leads to. */
  hasCursor: boolean;
  onFocus: (id: string) => void;
};

/** A link to a hit that shows its name, dimensions, status, path and excerpt, with the query's words marked. */
export const ResultRow = memo(function ResultRow({ hit, index, query, isOpen, hasCursor, onFocus }: ResultRowProps) {
  const pattern = queryPattern(query);
  const dimensions = tagValues(hit.tags, "dimension").slice(0, MAX_DIMENSION_DOTS);
  const name = displayName(hit);
  const excerpt = excerptWithoutTitle(hit, pattern);
  // A short note without a title is named by all of its text, which then shows once.
  const isAllInName = !hit.title && !hit.path && excerpt === name;
  return (
    <li style={{ height: ROW_HEIGHT, top: index * ROW_HEIGHT }}>
      <Link
        to={hitUrl(hit, query)}
        follow={openItem}
        className="result"
        tabIndex={hasCursor ? 0 : -1}
        aria-current={isOpen ? "true" : undefined}
        onFocus={() => onFocus(hit.id)}
      >
        <span className="row">
          <strong className={isAllInName ? "whole-text grow" : "clip grow"}>{highlightMatches(name, pattern)}</strong>
          {dimensions.map((dimension) => (
            <DimensionDot key={dimension} name={dimension} title={dimension} />
          ))}
          <small>{statusLabel(hit, pattern)}</small>
        </span>
        {hit.path && (
          <span className="result-path clip" title={hit.path}>
            {hit.path}
          </span>
        )}
        {!isAllInName && (
          <span className="excerpt">{highlightMatches(skipToBestMatch(excerpt, pattern), pattern)}</span>
        )}
      </Link>
    </li>
  );
});

/** Return the reason to doubt a hit, or else where its passage is, or else when it was updated. */
function statusLabel(hit: Hit, pattern: RegExp | null): string {
  if (hit.superseded_by) return "superseded";
  if (hit.stale.length > 0) return "stale";
  if (hit.outdated) return `${hit.outdated} since indexing`;
  const showsNoWord = pattern !== null && !`${hit.title} ${hit.path ?? ""} ${hit.excerpt}`.match(pattern);
  if (showsNoWord) return "related";
  return formatLocation(hit.location) || formatTime(hit.updated);
}

/**
 * Return a hit's excerpt as plain text, less a heading that repeats the title.
 *
 * A sentence that starts so stays whole.
 */
function excerptWithoutTitle(hit: Hit, pattern: RegExp | null): string {
  const excerpt = plainExcerpt(hit, pattern);
  const afterTitle = excerpt.slice(hit.title.length);
  const startsWithHeading = excerpt.startsWith(hit.title) && STARTS_AFRESH.test(afterTitle);
  return startsWithHeading ? afterTitle : excerpt;
}
