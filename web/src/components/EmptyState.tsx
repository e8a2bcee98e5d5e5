/** What a view shows when it has nothing to list. */

import type { ReactNode } from "react";

type EmptyStateProps = { title: string; children?: ReactNode };

/** A centred message that says why there is nothing here, and what to do about it. */
export function EmptyState({ title, children }: EmptyStateProps) {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children && <div>{children}</div>}
    </div>
  );
}
