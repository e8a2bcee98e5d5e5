/** The page that lists the library's works. */

import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useMemo } from "react";
import { useOperation } from "../api/cache";
import type { Schema } from "../api/types";
import { Button, IconButton } from "../components/Button";
import { EmptyState } from "../components/EmptyState";
import { Page } from "../components/Page";
import { WhenLoaded } from "../components/WhenLoaded";
import { formatCount } from "../format/numbers";
import { activePanel, currentUrl } from "../navigation/router";
import { useStore } from "../state/store";
import { useDebounced } from "../state/useDebounced";
import { amendListing, changeListing, listingInUrl, PAGE_SIZE, selectionArguments } from "./address";
import { ComparisonSection } from "./ComparisonSection";
import { JoinOffers } from "./JoinOffers";
import { LibraryFilters } from "./LibraryFilters";
import { TickedWorks } from "./TickedWorks";
import { WorkTable } from "./WorkTable";

const TYPING_PAUSE_MS = 150;

/** The works in a table, with what can be done with those that are ticked. */
export function LibraryPage() {
  const wholeLibrary = useOperation("list_works", { limit: 1, sort: "added", facets: true });
  return (
    <Page title="Library" description="Your references and papers, each work once. Tick some to ask or compare them.">
      <div className="library">
        <WhenLoaded query={wholeLibrary}>
          {({ total, facets }) => (total > 0 && facets ? <Works facets={facets} /> : <NoLibrary />)}
        </WhenLoaded>
      </div>
    </Page>
  );
}

type WorksProps = { facets: Schema<"WorkFacets"> };

/** All that the page shows of a library that has works. */
function Works({ facets }: WorksProps) {
  const url = useStore(currentUrl);
  const listing = useMemo(() => listingInUrl(url), [url]);
  const asked = useDebounced(listing, TYPING_PAUSE_MS);
  const paging = { limit: PAGE_SIZE, offset: (asked.page - 1) * PAGE_SIZE };
  const query = useOperation(
    "list_works",
    { ...selectionArguments(asked.filters), sort: asked.sort, descending: asked.descending, ...paging },
    { keepPrevious: true },
  );
  const isOutdated = asked !== listing || query.isPlaceholderData;

  const isPastTheEnd = !isOutdated && listing.page > 1 && query.data?.count === 0;
  useEffect(() => {
    if (isPastTheEnd) amendListing({ page: "" });
  }, [isPastTheEnd]);

  return (
    <>
      <ComparisonSection />
      <JoinOffers />
      <LibraryFilters filters={listing.filters} facets={facets} />
      <WhenLoaded query={query}>
        {({ results, total }) => (
          <>
            <Pager page={listing.page} total={total} />
            {total === 0 && <EmptyState title="No work matches">Loosen a filter, or clear them all.</EmptyState>}
            {results.length > 0 && (
              <WorkTable works={results} total={total} listing={listing} isOutdated={isOutdated} />
            )}
          </>
        )}
      </WhenLoaded>
      <TickedWorks />
    </>
  );
}

type PagerProps = { page: number; total: number };

/** The number of works that match, and buttons that turn the page if they fill more than one. */
function Pager({ page, total }: PagerProps) {
  const pageCount = Math.ceil(total / PAGE_SIZE);

  function turnTo(other: number) {
    changeListing({ page: String(other) });
    document.querySelector(".work-filters")?.scrollIntoView({ block: "nearest" });
  }

  return (
    <div className="row pager">
      <small className="grow" role="status">
        {formatCount(total, "work")}
        {pageCount > 1 && `, page ${page} of ${pageCount}`}
      </small>
      {pageCount > 1 && (
        <>
          <IconButton
            icon={ChevronLeft}
            label="Previous page"
            repeats
            disabled={page <= 1}
            onClick={() => turnTo(page - 1)}
          />
          <IconButton
            icon={ChevronRight}
            label="Next page"
            repeats
            disabled={page >= pageCount}
            onClick={() => turnTo(page + 1)}
          />
        </>
      )}
    </div>
  );
}

/** Says how to add a library. */
function NoLibrary() {
  return (
    <EmptyState title="There are no works yet">
      <p>
        Export your library from Zotero, Mendeley or EndNote as BibTeX, RIS or CSL-JSON, with its files. Then add the
        folder:
      </p>
      <p>
        <code>lorewell add ~/my-library --watch</code>
      </p>
      <p>Or drop an export or some PDFs on this window.</p>
      <Button onClick={() => activePanel.set("browse")}>Show the box for adding</Button>
    </EmptyState>
  );
}
