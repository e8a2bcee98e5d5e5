import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef } from "react";
import { type Arguments, call, type Schema } from "../api";
import { focusedId, go, itemUrl, Link, route } from "../router";
import { useShared } from "../stored";
import { Empty, Loaded } from "../ui";
import { hueOf, nameOf, placeOf, plain, valuesOf, when } from "../words";

type Hit = Schema<"Result">;
export type Filters = Pick<Arguments<"list_items">, "tags" | "since">;

const ROW = 72;

async function page(query: string, filters: Filters, offset: number, limit: number) {
  if (!query) return { ...(await call("list_items", { ...filters, offset, limit })), warnings: [], titles: [] };
  // A word that is half typed matches no keyword, but may well start a title.
  const byTitle =
    offset === 0 && !filters.since && !filters.tags
      ? call("find_titles", { text: query.slice(0, 200), limit: 3 })
      : null;
  const [found, titles] = await Promise.all([call("find", { ...filters, query, offset, limit }), byTitle]);
  return { ...found, titles: titles?.results ?? [] };
}

/** It searches afresh, as the list may still show the results for what was typed a moment ago. */
export async function openFirst(query: string, filters: Filters) {
  const found = await page(query, filters, 0, 30).catch(() => null);
  const hit = found?.titles[0] ?? found?.results[0];
  if (hit) go(itemUrl(hit.id, found?.results.find((each) => each.id === hit.id)?.location));
}

/** Only the rows in view are drawn, and pages are fetched as they come near. */
export function Results({ query, filters }: { query: string; filters: Filters }) {
  const limit = query ? 30 : 200;
  const pages = useInfiniteQuery({
    queryKey: ["results", query, filters],
    queryFn: ({ pageParam }) => page(query, filters, pageParam, limit),
    initialPageParam: 0,
    getNextPageParam: (last, all) => (last.count === limit ? all.length * limit : undefined),
    placeholderData: keepPreviousData,
  });
  const first = pages.data?.pages[0];
  const found = new Map(pages.data?.pages.flatMap((each) => each.results.map((hit) => [hit.id, hit] as const)));
  const hits = [...new Map([...(first?.titles ?? []).map((hit) => [hit.id, hit] as const), ...found]).values()];

  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: hits.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW,
    overscan: 8,
  });
  const nearEnd = (rows.getVirtualItems().at(-1)?.index ?? 0) > hits.length - 12;
  const { hasNextPage, isFetching, isError, fetchNextPage } = pages;
  useEffect(() => {
    if (nearEnd && hasNextPage && !isFetching && !isError) void fetchNextPage();
  }, [nearEnd, hasNextPage, isFetching, isError, fetchNextPage]);
  const current = focusedId(useShared(route));
  const narrowed = query || filters.tags || filters.since;

  return (
    <div ref={scroller} className="scroll">
      <Loaded query={pages}>
        {() =>
          hits.length === 0 ? (
            <Empty title={narrowed ? "Nothing matches" : "Nothing here yet"}>
              {narrowed
                ? "Try other words, or fewer filters."
                : "Write a note below, paste a link, or drop some files."}
            </Empty>
          ) : (
            <ul className="results" aria-label="Results" style={{ height: rows.getTotalSize() }}>
              {rows.getVirtualItems().map(({ index, start }) => {
                const hit = hits[index] as Hit;
                return (
                  <li key={hit.id} style={{ height: ROW, transform: `translateY(${start}px)` }}>
                    <Row hit={hit} query={query} current={hit.id === current} />
                  </li>
                );
              })}
            </ul>
          )
        }
      </Loaded>
    </div>
  );
}

function Row({ hit, query, current }: { hit: Hit; query: string; current: boolean }) {
  const doubt = hit.stale.length > 0 ? "stale" : hit.outdated && `${hit.outdated} since indexing`;
  const mark = hit.superseded_by ? "superseded" : doubt;
  const text = plain(hit.excerpt);
  const rest = text.slice(hit.title.length);
  const repeatsTitle = text.startsWith(hit.title) && /^( \P{Ll}|$)/u.test(rest); // a heading, not a sentence's start
  return (
    <Link to={itemUrl(hit.id, hit.location)} className="result" aria-current={current ? "true" : undefined}>
      <span className="row">
        <strong className="clip grow">{highlight(nameOf(hit), query)}</strong>
        {valuesOf(hit.tags, "dimension")
          .slice(0, 3)
          .map((name) => (
            <i key={name} className={`dot hue-${hueOf(name)}`} title={name} />
          ))}
        <small>{mark || placeOf(hit.location) || when(hit.updated)}</small>
      </span>
      <span className="excerpt">{highlight(repeatsTitle ? rest : text, query, true)}</span>
    </Link>
  );
}

/** Mark the words that start like the query's. With `near`, begin shortly before the first of them. */
function highlight(text: string, query: string, near = false) {
  const words = (query.match(/[\p{L}\p{N}]{2,}/gu) ?? []).filter(
    (word) => !/^(the|and|for|how|what|do|to|of|in|is)$/i.test(word),
  );
  if (words.length === 0) return text;
  const stems = words.map((word) => (word.length > 4 ? word.replace(/(ing|ed|es|s)$/i, "") : word));
  const pattern = new RegExp(`(?<![a-z])((?:${stems.join("|")})[a-z]*)`, "iu");
  const skipped = near ? text.lastIndexOf(" ", text.search(pattern) - 30) + 1 : 0;
  let place = 0;
  return (skipped ? `…${text.slice(skipped)}` : text)
    .split(pattern)
    .map((piece) => (place++ % 2 ? <mark key={place}>{piece}</mark> : piece));
}
