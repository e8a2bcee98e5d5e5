/** What a page of team knowledge says when it has no entries. */

import { may } from "../account/permissions";
import { EmptyState } from "../components/EmptyState";
import { type FormTarget, useOpenForms } from "../knowledge/unsentForms";

/** Says that a search or a filter has left nothing. */
export function NoMatches() {
  return <EmptyState title="Nothing matches">Try other words, or another filter.</EmptyState>;
}

type EmptyListProps = {
  isFiltered: boolean;
  /** What the page lists, in the plural. */
  noun: string;
  /** The tool with which a coding agent adds one. */
  tool: string;
  /** The kind of form in which the user adds one, if they can. */
  kind?: FormTarget["kind"];
};

/** Says that a search or a filter has left nothing, or without one, how to add to the list. */
export function EmptyList({ isFiltered, noun, tool, kind }: EmptyListProps) {
  const isWriting = useOpenForms().some((form) => form.kind === kind);
  if (isFiltered) return <NoMatches />;
  if (isWriting) return null;
  return (
    <EmptyState title={`No ${noun} yet`}>
      {kind && may("write notes") && "Record the first with the button above. "}A coding agent can add them with{" "}
      <code>{tool}</code>. To connect one, run <code>lorewell install</code>.
    </EmptyState>
  );
}
