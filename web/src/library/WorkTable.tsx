/** The library's table. */

import { ArrowDown, ArrowUp, FileText } from "lucide-react";
import { type KeyboardEvent, memo, useEffect, useRef, useState } from "react";
import { formatTime } from "../format/numbers";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { errorMessage, notifyError } from "../state/notices";
import { useStore } from "../state/store";
import { changeListing, type Listing, type SortField, STARTS_DESCENDING } from "./address";
import { fetchMatchingWorks, setTicked, ticks } from "./ticks";
import { authorsInBrief, type Work } from "./works";

const COLUMNS: [SortField, string][] = [
  ["author", "Authors"],
  ["year", "Year"],
  ["title", "Title"],
  ["venue", "Venue"],
  ["added", "Added"],
  ["read", "Read"],
];

/** The id of the work that was opened from the table, until the user has come back to it. */
let openedWorkId: string | null = null;

type WorkTableProps = {
  /** The works on this page. */
  works: Work[];
  /** How many works pass the filters, on all pages. */
  total: number;
  listing: Listing;
  /** Whether the works are still those of earlier filters. */
  isOutdated: boolean;
};

/** A page of works, under headings that sort them. The up and down keys move from row to row. */
export function WorkTable({ works, total, listing, isOutdated }: WorkTableProps) {
  const tickedIds = new Set(useStore(ticks).map((tick) => tick.id));
  const tickedCount = works.filter((work) => tickedIds.has(work.id)).length;
  const [isTickingAll, setTickingAll] = useState(false);
  const areAllTicked = tickedCount === works.length && tickedIds.size >= total;

  async function toggleAll() {
    if (isTickingAll) return;
    setTickingAll(true);
    try {
      const areAllHere = works.length === total && !isOutdated;
      setTicked(areAllHere ? works : await fetchMatchingWorks(listing.filters), !areAllTicked);
    } catch (error) {
      notifyError(errorMessage(error));
    }
    setTickingAll(false);
  }

  function showPartlyTicked(checkbox: HTMLInputElement | null) {
    if (checkbox) checkbox.indeterminate = isTickingAll || (tickedCount > 0 && !areAllTicked);
  }

  return (
    <div className="works">
      <table aria-label="Works" aria-busy={isOutdated || isTickingAll} onKeyDown={moveBetweenRows}>
        <thead>
          <tr>
            <td className="tick">
              <input
                ref={showPartlyTicked}
                type="checkbox"
                aria-label="Tick all that match"
                title="Tick all that match, on every page"
                checked={areAllTicked}
                onChange={toggleAll}
              />
            </td>
            {COLUMNS.map(([field, label]) => (
              <SortHeading key={field} field={field} label={label} listing={listing} />
            ))}
          </tr>
        </thead>
        <tbody>
          {works.map((work) => (
            <WorkRow key={work.id} work={work} isTicked={tickedIds.has(work.id)} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

type SortHeadingProps = { field: SortField; label: string; listing: Listing };

/** A column's heading, which sorts by that column, or turns the order round if it already does. */
function SortHeading({ field, label, listing }: SortHeadingProps) {
  const isSorted = listing.sort === field;
  const nextIsDescending = isSorted ? !listing.descending : STARTS_DESCENDING[field];
  const Arrow = listing.descending ? ArrowDown : ArrowUp;
  return (
    <th scope="col" className={`by-${field}`} aria-sort={isSorted ? orderName(listing.descending) : undefined}>
      <button type="button" onClick={() => changeListing({ sort: field, order: orderName(nextIsDescending) })}>
        {label}
        {isSorted && <Arrow size={12} aria-hidden />}
      </button>
    </th>
  );
}

type WorkRowProps = { work: Work; isTicked: boolean };

/** One work. Its title opens its PDF or else its record, and has the focus again on coming back. */
const WorkRow = memo(function WorkRow({ work, isTicked }: WorkRowProps) {
  const title = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (work.id !== openedWorkId) return;
    openedWorkId = null;
    title.current?.focus();
  }, [work.id]);

  function rememberOpening() {
    openedWorkId = work.id;
  }

  return (
    <tr className={isTicked ? "ticked" : undefined}>
      <td className="tick">
        <input
          type="checkbox"
          aria-label={`Tick ${work.title}`}
          checked={isTicked}
          onChange={(event) => setTicked([work], event.target.checked)}
        />
      </td>
      <td title={work.authors.join("; ")}>{authorsInBrief(work)}</td>
      <td>{work.year}</td>
      <td>
        <Link to={itemUrl(work.pdf ?? work.id)} className="work-title" ref={title} onClickCapture={rememberOpening}>
          {work.title}
        </Link>{" "}
        {work.pdf && <FileText size={12} className="faint" role="img" aria-label="Has a PDF" />}{" "}
        {work.key && (
          <Link to={itemUrl(work.id)} className="work-key" onClickCapture={rememberOpening} title="Open its record">
            @{work.key}
          </Link>
        )}
      </td>
      <td className="faint">{work.venue}</td>
      <td className="faint">{formatTime(work.added)}</td>
      <td className="faint">{work.read && formatTime(work.read)}</td>
    </tr>
  );
});

/** Return the name of an order, as the address and screen readers have it. */
function orderName(isDescending: boolean) {
  return isDescending ? "descending" : "ascending";
}

/** On the up or down key, move the focus to the tick or the title of the row above or below. */
function moveBetweenRows(event: KeyboardEvent<HTMLTableElement>) {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  const focused = event.target as HTMLElement;
  const row = focused.closest("tr");
  if (!row) return;
  const step = event.key === "ArrowDown" ? 1 : -1;
  const nextRow = event.currentTarget.rows[row.rowIndex + step];
  const control = nextRow?.querySelector<HTMLElement>(focused.matches("input") ? "input" : ".work-title");
  if (!control) return;
  event.preventDefault();
  control.focus();
}
