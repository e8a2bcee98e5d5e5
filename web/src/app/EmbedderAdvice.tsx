/** The suggestion of a multilingual embedder. */

import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { request } from "../api/client";
import type { Schema } from "../api/types";
import { IconButton } from "../components/Button";
import { BrowserStore, useStore } from "../state/store";

const RECHECK_MS = 60_000;

const dismissed = new BrowserStore("embedderAdviceDismissed", false);

/** A notice that the embedder does not suit the store's languages. Once dismissed, this browser shows it no more. */
export function EmbedderAdvice() {
  const isDismissed = useStore(dismissed);
  // The server reads a sample of the store for it, so it is not asked again at every change.
  const query = useQuery({
    queryKey: ["advice"],
    queryFn: fetchAdvice,
    enabled: !isDismissed,
    staleTime: "static",
    refetchInterval: RECHECK_MS,
  });
  const advice = query.data?.embedder;
  if (isDismissed || !advice) return null;
  return (
    <aside className="advice" aria-label="Search in other languages">
      <p className="grow">{withCode(advice)}</p>
      <IconButton icon={X} label="Dismiss this advice" onClick={() => dismissed.set(true)} />
    </aside>
  );
}

/** Ask the server what it advises. */
async function fetchAdvice(): Promise<Schema<"SettingsAdvice">> {
  const response = await request("advice");
  return response.json();
}

/** Show what a text has between backticks as code. */
function withCode(text: string) {
  return text.split("`").map((part, position) => (position % 2 === 1 ? <code key={part}>{part}</code> : part));
}
