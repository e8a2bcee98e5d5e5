/** The box at the foot of the list, in which items are added. */

import { Paperclip, Pencil, Plus, X } from "lucide-react";
import { type ChangeEvent, type ClipboardEvent, useEffect, useRef } from "react";
import { countUnfinishedJobs, latestFeedEvent } from "../api/changeFeed";
import { IconButton } from "../components/Button";
import { pastedFiles } from "../components/clipboard";
import { submitOnEnter } from "../components/keyboard";
import { formatCount } from "../format/numbers";
import { randomId } from "../state/randomId";
import { useStore } from "../state/store";
import { BARE_TAG_KEY, type Filter } from "./address";
import { addSources, sourcesFromFiles, type Tags } from "./addSources";
import { filterName } from "./filterNames";
import { discard, keepSending, outbox, progressById, setProgress, submitText, takeBack, textToAdd } from "./outbox";
import { useFileDrop } from "./useFileDrop";

/** The keys of the filters that are given to what is added, so that it shows in the list. */
const INHERITED_KEYS = [BARE_TAG_KEY, "dimension", "project"];

type AddBoxProps = { filters: Filter[] };

/** A box that adds the text or URLs typed in it, and any files that are chosen, pasted or dropped on the window. */
export function AddBox({ filters }: AddBoxProps) {
  const text = useStore(textToAdd);
  const filePicker = useRef<HTMLInputElement>(null);
  const isDragging = useFileDrop(addFiles);
  useEffect(keepSending, []);

  const inherited = filters.filter((filter) => filter.by === "tag").filter(({ key }) => INHERITED_KEYS.includes(key));
  const tags: Tags = {};
  for (const { key, value } of inherited) {
    tags[key] = [...(tags[key] ?? []), value];
  }

  async function addFiles(files: Iterable<File> | null) {
    const id = randomId();
    await addSources(sourcesFromFiles(files, tags), {
      onProgress: (progress) => setProgress(id, progress),
      opensFirst: true,
    });
    setProgress(id, null);
  }

  function addPastedFiles(event: ClipboardEvent) {
    const files = pastedFiles(event);
    if (files.length > 0) addFiles(files);
  }

  function addChosenFiles(event: ChangeEvent<HTMLInputElement>) {
    addFiles(event.target.files);
    event.target.value = "";
  }

  return (
    <div className="dock">
      <UnsentList />
      <AddStatus />
      {inherited.length > 0 && <p className="faint">Adds with {inherited.map(filterName).join(", ")}</p>}
      <div className={isDragging ? "composer dragging" : "composer"}>
        <textarea
          aria-label="Add text, a URL or files"
          placeholder={isDragging ? "Drop to add" : "Add text, a URL or files"}
          rows={1}
          value={text}
          onChange={(event) => textToAdd.set(event.target.value)}
          onPaste={addPastedFiles}
          onKeyDown={submitOnEnter(() => submitText(tags))}
        />
        <IconButton icon={Paperclip} label="Choose files" onClick={() => filePicker.current?.click()} />
        <IconButton icon={Plus} label="Add" disabled={!text.trim()} onClick={() => submitText(tags)} />
        <input ref={filePicker} type="file" multiple hidden onChange={addChosenFiles} />
      </div>
    </div>
  );
}

/** The texts that wait for the server, or that it has refused. */
function UnsentList() {
  const underWay = useStore(progressById);
  const entries = useStore(outbox).filter((entry) => !underWay.has(entry.id));
  if (entries.length === 0) return null;
  return (
    <ul className="unsent" aria-label="Not yet added">
      {entries.map((entry) => (
        <li key={entry.id} className="row">
          <span className={entry.isRefused ? "chip error" : "chip warning"}>
            {entry.isRefused ? "Failed" : "Waiting"}
          </span>
          <span className="clip grow" title={entry.text}>
            {entry.text}
          </span>
          <IconButton icon={Pencil} label="Put it back in the box" onClick={() => takeBack(entry)} />
          <IconButton icon={X} label="Discard it" onClick={() => discard(entry)} />
        </li>
      ))}
    </ul>
  );
}

/** Says what is being added, or else how much indexing the server has left to do. */
function AddStatus() {
  const [progress] = useStore(progressById).values();
  const jobsLeft = countUnfinishedJobs(useStore(latestFeedEvent)?.jobs);
  let status = "";
  if (progress) {
    status = `Adding ${progress.name}…`;
  } else if (jobsLeft > 1) {
    status = `Indexing: ${formatCount(jobsLeft, "job")} to go`;
  }
  return (
    <>
      <div className="faint clip" role="status">
        {status}
      </div>
      {progress && <progress aria-label="Adding" value={progress.done || undefined} max={progress.total} />}
    </>
  );
}
