/** Adding notes, web pages and files, and telling the user how it went. */

import { refresh } from "../api/cache";
import { callOperation, hasStatus, request, STATUS } from "../api/client";
import { currentUrl, navigate } from "../navigation/router";
import { itemUrl } from "../navigation/urls";
import { errorMessage, notify, notifyError } from "../state/notices";

/** Matches a whole line that is a web address. */
const ADDRESS = /^(https?:\/\/|www\.|youtu\.be\/)\S+$/i;
/** Matches a whole line that is a DOI, or a link to one. */
const DOI = /^(doi:? ?)?((https?:\/\/)?(dx\.|www\.)?doi\.org\/)?10\.\d{4,9}\/\S+$/i;
/** Matches a whole line that is an arXiv id, perhaps with its category, or a link to arXiv's page of a paper. */
const ARXIV_ID =
  /^((arxiv: ?)?\d{4}\.\d{4,5}(v\d+)?( ?\[\S+\])?|arxiv: ?\S+\/\d{7}(v\d+)?|(https?:\/\/)?arxiv\.org\/(abs|pdf)\/\S+)$/i;
/** The text fields outside the left panel, and the add box once it has the next text. */
const BUSY_FIELDS =
  ":is(main, aside, dialog) :is(input, textarea, [contenteditable]), textarea:not(:placeholder-shown)";

/** The statuses with which a request fails while the server is away: none at all, or a proxy's. */
const AWAY_STATUSES = [STATUS.unreachable, 502, 504];

/** The tags that what is added gets. */
export type Tags = Record<string, string[]>;
type AddedItem = { id: string; warnings: string[] };
/** Something to add: what to call it in messages, what was typed for it unless it is a file, and its request. */
type Source = { name: string; text?: string; add: () => Promise<AddedItem> };
/** What came of adding a source: the new item's id unless it failed, and its warnings or its error. */
type Outcome = {
  source: Source;
  id: string | null;
  problems: string[];
  /** Whether it is a text that did not reach the server, and so can be sent again. */
  isWaiting: boolean;
};
type AddOptions = { onProgress: (progress: Progress) => void; opensFirst: boolean };
/** The source that is being added, and how many of all the sources came before it. */
export type Progress = { name: string; done: number; total: number };

/** Return a page or a work for each line of a text if all its lines name one, and otherwise one note with `noteId`. */
export function sourcesFromText(text: string, tags: Tags, noteId: string): Source[] {
  const lines = text.split(/\s*\n\s*/);
  if (lines.every((line) => ADDRESS.test(line) || namesWork(line))) {
    return lines.map((line) => ({ name: line, text: line, add: () => addFromWeb(line, tags) }));
  }
  return [{ name: "your note", text, add: () => addNote(noteId, text, tags) }];
}

/** Return a source for each file. */
export function sourcesFromFiles(files: Iterable<File> | null, tags: Tags): Source[] {
  return Array.from(files ?? [], (file) => ({ name: file.name, add: () => uploadFile(file, tags) }));
}

/**
 * Add sources one at a time, and return what came of those that were not added.
 *
 * With `opensFirst`, the first new item is opened, unless the user has meanwhile gone elsewhere or is typing.
 */
export async function addSources(sources: Source[], { onProgress, opensFirst }: AddOptions): Promise<Outcome[]> {
  const urlAtStart = currentUrl.get();
  const outcomes: Outcome[] = [];
  for (const source of sources) {
    onProgress({ name: source.name, done: outcomes.length, total: sources.length });
    outcomes.push(await addSource(source));
  }

  const added = outcomes.filter((outcome) => outcome.id !== null);
  const first = added[0];
  const isTypingElsewhere = document.activeElement?.matches(BUSY_FIELDS);
  const hasMovedOn = !opensFirst || isTypingElsewhere || currentUrl.get() !== urlAtStart;
  if (first?.id && !hasMovedOn) navigate(itemUrl(first.id));

  reportProblems(outcomes);
  const isAllWaiting = outcomes.every((outcome) => outcome.isWaiting);
  if (sources.length > 1 && !isAllWaiting) {
    notify(`Added ${added.length} of ${sources.length}.`);
  } else if (first && hasMovedOn) {
    notify(`Added ${first.source.name}.`);
  }
  return outcomes.filter((outcome) => outcome.id === null);
}

/** Add one source, and return what came of it. A failure is returned and not thrown. */
async function addSource(source: Source): Promise<Outcome> {
  try {
    const item = await source.add();
    refresh();
    return { source, id: item.id, problems: item.warnings, isWaiting: false };
  } catch (error) {
    const isWaiting = source.text !== undefined && AWAY_STATUSES.some((status) => hasStatus(error, status));
    return { source, id: null, problems: isWaiting ? [] : [errorMessage(error)], isWaiting };
  }
}

/** Show all the warnings and errors in one notice. If there are several sources, each line names its own. */
function reportProblems(outcomes: Outcome[]) {
  const lines = new Set<string>();
  for (const { source, problems } of outcomes) {
    for (const problem of problems) {
      const needsName = outcomes.length > 1 && !problem.includes(source.name);
      lines.add(needsName ? `${source.name}: ${problem}` : problem);
    }
  }
  if (lines.size === 0) return;
  const text = [...lines].join("\n");
  if (outcomes.some((outcome) => outcome.id === null)) {
    notifyError(text);
  } else {
    notify(text);
  }
}

/** Return whether a line is a DOI or an arXiv id. */
function namesWork(line: string): boolean {
  return DOI.test(line) || ARXIV_ID.test(line);
}

/** Make a note, unless an earlier try has made it. That one may have been edited since, and is left as it is. */
async function addNote(id: string, content: string, tags: Tags): Promise<AddedItem> {
  try {
    return await callOperation("put", { id, content, tags, if_version: 0 });
  } catch (error) {
    if (hasStatus(error, STATUS.conflict)) return { id, warnings: [] };
    throw error;
  }
}

/** Have the server fetch a page, or look up a work. Where a work's record cannot be had, its page or PDF is returned. */
async function addFromWeb(address: string, tags: Tags): Promise<AddedItem> {
  if (!namesWork(address)) return callOperation("website_extract", { url: address, tags });
  const report = await callOperation("add", { sources: [address], tags });
  const skipped = report.skipped?.[0];
  if (skipped) throw new Error(skipped.reason);
  const id = report.works?.[0] ?? (await callOperation("website_extract", { url: address, tags })).id;
  return { id, warnings: report.warnings ?? [] };
}

/** Send a file to the server, which makes an item of it. */
async function uploadFile(file: File, tags: Tags): Promise<AddedItem> {
  const query = new URLSearchParams({ name: file.name, tags: JSON.stringify(tags) });
  const response = await request(`uploads?${query}`, { method: "POST", body: file });
  return response.json();
}
