/** Having the server check a flow as it is typed. */

import { useMemo } from "react";
import { useOperation } from "../api/cache";
import type { Problem } from "../editor/Editor";
import { useDebounced } from "../state/useDebounced";

const CHECK_DELAY_MS = 400;

/** Return what was wrong with a flow's text at the last pause in typing, and its default text if it has one. */
export function useFlowCheck(id: string, text: string) {
  const yaml = useDebounced(text, CHECK_DELAY_MS);
  const query = useOperation("check_flow", { id, yaml }, { keepPrevious: true });
  const error = query.error?.message ?? query.data?.error ?? null;
  const warnings = query.data?.warnings ?? [];
  const firstMessage = error ?? warnings[0];
  const problem = useMemo(() => problemIn(id, firstMessage), [id, firstMessage]);
  const isCurrent = yaml === text && !query.isPlaceholderData;
  return { error, warnings, problem, isCurrent, defaultText: query.data?.default ?? null };
}

/** Return the line that a message blames, or null if it names none of this doc's, as when a fragment is at fault. */
function problemIn(id: string, message: string | undefined): Problem | null {
  if (!message?.startsWith(`${id},`) && !message?.startsWith(`${id} `)) return null;
  const line = /line (\d+)/.exec(message)?.[1];
  return line ? { message, line: Number(line) } : null;
}
