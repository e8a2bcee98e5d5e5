/** The box at the foot of the list, in which items are added. */

import { Paperclip, Plus } from "lucide-react";
import { type ChangeEvent, type ClipboardEvent, useRef, useState } from "react";
import { countUnfinishedJobs, latestFeedEvent } from "../api/changeFeed";
import { IconButton } from "../components/Button";
import { submitOnEnter } from "../components/keyboard";
import { formatCount } from "../format/numbers";
import { PersistentStore, useStore } from "../state/store";
import { addSources, type Progress, sourcesFromFiles, sourcesFromText } from "./addSources";
import { useFileDrop } from "./useFileDrop";

const textToAdd = new PersistentStore("adding", "");

/** The dimension and the project that the list is filtered by, which what is added joins. Either may be empty. */
type AddBoxProps = { dimension: string; project: string };

/** A box that adds the text or URLs typed in it, and any files that are chosen, pasted or dropped on the window. */
export function AddBox({ dimension, project }: AddBoxProps) {
  const text = useStore(textToAdd);
  const filePicker = useRef<HTMLInputElement>(null);
  const [progress, setProgress] = useState<Progress | null>(null);
  const isDragging = useFileDrop(addFiles);

  const tags: Record<string, string> = {};
  if (dimension) tags.dimension = dimension;
  if (project) tags.project = project;

  async function addText() {
    if (!text.trim() || progress) return;
    const addedAll = await addSources(sourcesFromText(text.trim(), tags), setProgress);
    const isUnchanged = textToAdd.get() === text;
    if (addedAll && isUnchanged) textToAdd.set("");
  }

  function addFiles(files: FileList | null) {
    addSources(sourcesFromFiles(files, tags), setProgress);
  }

  function addPastedFiles(event: ClipboardEvent) {
    const files = event.clipboardData.files;
    if (files.length > 0) addFiles(files);
  }

  function addChosenFiles(event: ChangeEvent<HTMLInputElement>) {
    addFiles(event.target.files);
    event.target.value = "";
  }

  return (
    <div className="dock">
      <AddStatus progress={progress} />
      <div className={isDragging ? "composer dragging" : "composer"}>
        <textarea
          aria-label="Add text, a URL or files"
          placeholder={isDragging ? "Drop to add" : "Add text, a URL or files"}
          rows={1}
          value={text}
          onChange={(event) => textToAdd.set(event.target.value)}
          onPaste={addPastedFiles}
          onKeyDown={submitOnEnter(addText)}
        />
        <IconButton icon={Paperclip} label="Choose files" onClick={() => filePicker.current?.click()} />
        <IconButton icon={Plus} label="Add" disabled={!text.trim()} onClick={addText} />
        <input ref={filePicker} type="file" multiple hidden onChange={addChosenFiles} />
      </div>
    </div>
  );
}

type AddStatusProps = { progress: Progress | null };

/** Says what is being added, or else how much indexing the server has left to do. */
function AddStatus({ progress }: AddStatusProps) {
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
