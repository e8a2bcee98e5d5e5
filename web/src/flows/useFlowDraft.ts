/** The text of the flow that is being edited: typing in it, merging others' changes into it, and saving it. */

import { useEffect, useMemo, useState } from "react";
import { cacheReply } from "../api/cache";
import { callOperation } from "../api/client";
import type { Item } from "../api/types";
import { tryOperation } from "../api/write";
import { mergeCode } from "../item/merging";
import { notify } from "../state/notices";
import { useStore } from "../state/store";
import { type FlowDraft, flowDrafts } from "./flowDrafts";

const NEW_FLOW_TEXT = `# Say here what it does.
rules:
  - id: search
    do: find
    with: { query: "{params.query}" }
`;

/**
 * Return a flow's text as the user has it, and the ways to change that. `saved` is undefined for a new flow.
 *
 * If the saved flow changes under a draft, the two are merged by lines. Where they overlap there is a conflict, until
 * the user keeps or discards the draft.
 */
export function useFlowDraft(id: string, saved: Item | undefined) {
  const draft = useStore(flowDrafts.entries).get(id);
  const [isSaving, setSaving] = useState(false);
  const savedText = saved?.content;
  const text = draft?.text ?? savedText ?? NEW_FLOW_TEXT;

  // While a save is under way, a change of the saved text may be that very save.
  const isOvertaken = draft !== undefined && savedText !== undefined && draft.base !== savedText && !isSaving;
  const merged = useMemo(() => (isOvertaken ? mergeCleanly(draft, savedText) : null), [isOvertaken, draft, savedText]);

  useEffect(() => {
    if (draft?.text === savedText && !isSaving) {
      flowDrafts.delete(id);
    } else if (merged !== null) {
      flowDrafts.set(id, { text: merged, base: savedText ?? "" });
      notify("This flow was changed elsewhere. Those changes are merged with yours.");
    }
  }, [id, draft, savedText, merged, isSaving]);

  async function save() {
    setSaving(true);
    const written = await tryOperation("put", { id, content: text, if_version: saved?.version ?? 0 });
    if (written) {
      const reply = await callOperation("get", { id }).catch(() => null);
      if (reply) await cacheReply("get", { id }, reply);
      flowDrafts.set(id, { text: flowDrafts.get(id)?.text ?? text, base: text });
      notify(["Saved, and now in force.", ...written.warnings].join(" "));
    }
    setSaving(false);
  }

  return {
    text,
    hasDraft: draft !== undefined,
    isChanged: text !== savedText,
    hasConflict: isOvertaken && merged === null,
    edit: (edited: string) => flowDrafts.set(id, { text: edited, base: draft?.base ?? savedText ?? "" }),
    keepMine: () => flowDrafts.set(id, { text, base: savedText ?? "" }),
    discard: () => flowDrafts.delete(id),
    save,
  };
}

/** Return a draft's text with the changes that have been saved since it began, or null if the two overlap. */
function mergeCleanly(draft: FlowDraft, savedText: string): string | null {
  if (!draft.base) return null; // two new flows of one name are not parts of one
  return mergeCode({ base: draft.base, mine: draft.text, theirs: savedText });
}
