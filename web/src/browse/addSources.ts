/** Adding notes, web pages and files, and telling the user how it went. */

import { refresh } from "../api/cache";
import { callOperation, request } from "../api/client";
import { currentUrl, navigate } from "../navigation/router";
import { itemUrl } from "../navigation/urls";
import { errorMessage, notify, notifyError } from "../state/notices";

/** Matches a whole line that is a web address or an arXiv id. */
const ADDRESS = /^(https?:\/\/\S+|www\.\S+|youtu\.be\/\S+|(arxiv:)?\d{4}\.\d{4,5}(v\d+)?)$/i;
/** The text fields outside the left panel. */
const OTHER_FIELDS = ":is(main, aside, dialog) :is(input, textarea, [contenteditable])";

type Tags = Record<string, string>;
type AddedItem = { id: string; warnings: string[] };
/** Something to add: what to call it in messages, and the request that adds it. */
type Source = { name: string; add: () => Promise<AddedItem> };
/** What came of adding a source: the new item's id unless it failed, and its warnings or its error. */
type Outcome = { name: string; id: string | null; problems: string[] };
/** The source that is being added, and how many of all the sources came before it. */
export type Progress = { name: string; done: number; total: number };

/** Return a web page for each line of a text if all its lines are addresses, and otherwise one note. */
export function sourcesFromText(text: string, tags: Tags): Source[] {
  const lines = text.split(/\s*\n\s*/);
  if (lines.every((line) => ADDRESS.test(line))) {
    return lines.map((url) => ({ name: url, add: () => callOperation("website_extract", { url, tags }) }));
  }
  return [{ name: "your note", add: () => callOperation("put", { content: text, tags }) }];
}

/** Return a source for each file. */
export function sourcesFromFiles(files: FileList | null, tags: Tags): Source[] {
  return Array.from(files ?? [], (file) => ({ name: file.name, add: () => uploadFile(file, tags) }));
}

/**
 * Add sources one at a time, and return whether all were added.
 *
 * The first new item is opened, unless the user has meanwhile gone elsewhere or is typing in another panel.
 */
export async function addSources(sources: Source[], onProgress: (progress: Progress | null) => void): Promise<boolean> {
  const urlAtStart = currentUrl.get();
  const outcomes: Outcome[] = [];
  for (const source of sources) {
    onProgress({ name: source.name, done: outcomes.length, total: sources.length });
    outcomes.push(await addSource(source));
  }
  onProgress(null);

  const added = outcomes.filter((outcome) => outcome.id !== null);
  const first = added[0];
  const isTypingElsewhere = document.activeElement?.matches(OTHER_FIELDS);
  const hasMovedOn = isTypingElsewhere || currentUrl.get() !== urlAtStart;
  if (first?.id && !hasMovedOn) navigate(itemUrl(first.id));

  reportProblems(outcomes);
  if (sources.length > 1) {
    notify(`Added ${added.length} of ${sources.length}.`);
  } else if (first && hasMovedOn) {
    notify(`Added ${first.name}.`);
  }
  return added.length === sources.length;
}

/** Add one source, and return what came of it. A failure is returned and not thrown. */
async function addSource(source: Source): Promise<Outcome> {
  try {
    const item = await source.add();
    refresh();
    return { name: source.name, id: item.id, problems: item.warnings };
  } catch (error) {
    return { name: source.name, id: null, problems: [errorMessage(error)] };
  }
}

/** Show all the warnings and errors in one notice. If there are several sources, each line names its own. */
function reportProblems(outcomes: Outcome[]) {
  const lines = new Set<string>();
  for (const { name, problems } of outcomes) {
    for (const problem of problems) {
      const needsName = outcomes.length > 1 && !problem.includes(name);
      lines.add(needsName ? `${name}: ${problem}` : problem);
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

/** Send a file to the server, which makes an item of it. */
async function uploadFile(file: File, tags: Tags): Promise<AddedItem> {
  const query = new URLSearchParams({ name: file.name, ...tags });
  const response = await request(`uploads?${query}`, { method: "POST", body: file });
  return response.json();
}
