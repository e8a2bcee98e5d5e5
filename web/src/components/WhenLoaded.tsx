/** The loading and error states of a query. */

import type { ReactNode } from "react";
import { Button } from "./Button";
import { EmptyState } from "./EmptyState";

type Query<Data> = { data: Data | undefined; error: Error | null; refetch: () => unknown };
type WhenLoadedProps<Data> = { query: Query<Data>; children: (data: Data) => ReactNode };

/**
 * Renders a query's data with `children`, and until then "Loading…" or the error.
 *
 * Data that has once arrived stays on show while the server is away.
 */
export function WhenLoaded<Data>({ query, children }: WhenLoadedProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <p className="loading">Loading…</p>;
  return <LoadFailure error={query.error} onRetry={() => query.refetch()} />;
}

type LoadFailureProps = { error: Error; onRetry: () => unknown };

/** Says why some data could not be had, and offers to try again. */
export function LoadFailure({ error, onRetry }: LoadFailureProps) {
  return (
    <EmptyState title="That did not work">
      <p>{error.message}</p>
      <Button onClick={onRetry}>Try again</Button>
    </EmptyState>
  );
}
