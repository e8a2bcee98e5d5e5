/** Completing citations in the editor. */

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { EditorState } from "@codemirror/state";
import { callOperation } from "../api/client";
import { joinFacts } from "../format/text";
import { authorsInBrief, type Work } from "../library/works";
import { ENDS_IN_WORD, endsInBrackets, PLAIN_KEY } from "../markdown/citations";
import { isInLiteralText } from "./literalText";

/** Matches an `@` and what has been typed after it: part of a key, or a few words. */
const UNFINISHED_CITATION = /@(?:[^\s@[\],;][^@[\],;]{0,60})?$/;
const WHOLE_PLAIN_KEY = new RegExp(`^${PLAIN_KEY.source}$`, "u");
const REST_OF_KEY = new RegExp(`^(?:[^\\s{}\\]]*\\}|${PLAIN_KEY.source})`, "u");
const OPEN_WIKI_LINK = /\[\[[^\]]*$/;
const MAX_SUGGESTIONS = 50;
/** How many characters before an `@` are searched for an open bracket. */
const REACH = 500;

/** Return the works that match what follows an `@`, or null if the cursor is not in a citation. */
export async function suggestWorks(context: CompletionContext): Promise<CompletionResult | null> {
  const typed = context.matchBefore(UNFINISHED_CITATION);
  if (!typed) return null;
  const before = paragraphBefore(context.state, typed.from);
  if (!mayStartCitation(before) || isInLiteralText(context.state, typed.from)) return null;

  const query = typed.text.slice("@".length).replace(/[{}]/g, "");
  const found = await callOperation("list_works", { query, sort: "read", limit: MAX_SUGGESTIONS }).catch(() => null);
  const works = (found?.results ?? []).filter((work) => work.key);
  // After a whole key, as in "@smith2004 and", the sentence has gone on.
  if (works.some((work) => query.startsWith(`${work.key} `))) return null;

  const isInBrackets = endsInBrackets(before);
  const options = withKeysFirst(works, query).map((work) => toSuggestion(work, isInBrackets));
  const after = context.state.sliceDoc(context.pos, context.state.doc.lineAt(context.pos).to);
  const restOfKey = isInBrackets ? (REST_OF_KEY.exec(after)?.[0] ?? "") : "";
  return { from: typed.from, to: context.pos + restOfKey.length, options, filter: false };
}

/** Return the text of a paragraph up to a position in it. */
function paragraphBefore(state: EditorState, position: number): string {
  const text = state.sliceDoc(Math.max(0, position - REACH), position);
  return text.split(/\n\s*\n/).at(-1) ?? "";
}

/** Return whether an `@` after some text could cite: not in an address, a wiki-link or code that is still open. */
function mayStartCitation(before: string): boolean {
  if (ENDS_IN_WORD.test(before) || /[/\\]$/.test(before) || OPEN_WIKI_LINK.test(before)) return false;
  const backtickRuns = before.match(/(?<!`)`{1,2}(?!`)/g) ?? [];
  return backtickRuns.length % 2 === 0;
}

/** Put first the work whose key was typed, and then those whose keys start so. */
function withKeysFirst(works: Work[], query: string): Work[] {
  function rank(work: Work): number {
    if (work.key === query) return 0;
    return work.key?.toLowerCase().startsWith(query.toLowerCase()) ? 1 : 2;
  }
  return works.toSorted((one, other) => rank(one) - rank(other));
}

/** Return the suggestion for a work. It brings its own brackets unless the citation has them. */
function toSuggestion(work: Work, isInBrackets: boolean): Completion {
  const key = work.key ?? "";
  const written = WHOLE_PLAIN_KEY.test(key) ? `@${key}` : `@{${key}}`;
  return {
    label: `@${key}`,
    detail: joinFacts([authorsInBrief(work), work.year?.toString(), work.title]),
    apply: isInBrackets ? written : `[${written}]`,
  };
}
