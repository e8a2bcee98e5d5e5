import { Paperclip, Plus } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { call, refresh, request, type Schema } from "../api";
import { feed, unfinished } from "../live";
import { messageOf, tell } from "../notices";
import { go, itemUrl, route } from "../router";
import { Stored, useShared } from "../stored";
import { IconButton } from "../ui";
import { counted } from "../words";

type Added = { id: string; warnings: string[] };
type Job = { name: string; start: () => Promise<Added> };

const ADDRESS = /^(https?:\/\/\S+|www\.\S+|youtu\.be\/\S+|(arxiv:)?\d{4}\.\d{4,5}(v\d+)?)$/i;
const typed = new Stored("adding", "");

/** What is added joins the dimension and the project that the list is filtered by. */
export function AddBox({ dimension, project }: { dimension: string; project: string }) {
  const text = useShared(typed);
  const jobs = useShared(feed)?.jobs;
  const picker = useRef<HTMLInputElement>(null);
  const [progress, setProgress] = useState<{ name: string; done: number; total: number } | null>(null);
  const [dragging, setDragging] = useState(false);
  const tags = { ...(dimension && { dimension }), ...(project && { project }) };

  const run = async (queue: Job[]) => {
    const [added, remarks, from] = [[] as Added[], new Set<string>(), route.get()];
    for (const [done, { name, start }] of queue.entries()) {
      setProgress({ name, done, total: queue.length });
      const remark = (text: string) =>
        remarks.add(queue.length > 1 && !text.includes(name) ? `${name}: ${text}` : text);
      try {
        const result = await start();
        added.push(result);
        for (const warning of result.warnings) remark(warning);
        void refresh();
      } catch (error) {
        remark(messageOf(error));
      }
    }
    setProgress(null);
    const typing = document.activeElement?.matches(":is(main, aside, dialog) :is(input, textarea, [contenteditable])");
    const movedOn = typing || route.get() !== from;
    if (added[0] && !movedOn) go(itemUrl(added[0].id));
    if (remarks.size) tell([...remarks].join("\n"), added.length < queue.length);
    if (queue.length > 1) tell(`Added ${added.length} of ${queue.length}.`);
    else if (added[0] && movedOn) tell(`Added ${queue[0]?.name}.`);
    return added.length === queue.length;
  };
  const addText = async () => {
    const lines = text.trim().split(/\s*\n\s*/);
    const pages = lines.map((url) => ({ name: url, start: () => call("website_extract", { url, tags }) }));
    const note = { name: "your note", start: () => call("put", { content: text.trim(), tags }) };
    if (!text.trim() || progress) return;
    if ((await run(lines.every((line) => ADDRESS.test(line)) ? pages : [note])) && typed.get() === text) typed.set("");
  };
  const upload = async (file: File): Promise<Schema<"Extracted">> => {
    const query = new URLSearchParams({ name: file.name, ...tags });
    return (await request(`uploads?${query}`, { method: "POST", body: file })).json();
  };
  const addFiles = (files: FileList | null) =>
    run([...(files ?? [])].map((file) => ({ name: file.name, start: () => upload(file) })));

  const dropped = useEffectEvent(addFiles);
  useEffect(() => {
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setDragging(event.type === "dragover");
      if (event.type === "drop") void dropped(event.dataTransfer.files);
    };
    const kinds = ["dragover", "dragleave", "drop"] as const;
    for (const kind of kinds) addEventListener(kind, handle, true);
    return () => {
      for (const kind of kinds) removeEventListener(kind, handle, true);
    };
  }, []);

  const waiting = unfinished(jobs);
  return (
    <div className="dock">
      <div className="faint clip" role="status">
        {progress ? `Adding ${progress.name}…` : waiting > 1 && `Indexing: ${counted(waiting, "job")} to go`}
      </div>
      {progress && <progress aria-label="Adding" value={progress.done || undefined} max={progress.total} />}
      <div className={dragging ? "composer dragging" : "composer"}>
        <textarea
          aria-label="Add text, a URL or files"
          placeholder={dragging ? "Drop to add" : "Add text, a URL or files"}
          rows={1}
          value={text}
          onChange={(event) => typed.set(event.target.value)}
          onPaste={(event) => event.clipboardData.files.length > 0 && addFiles(event.clipboardData.files)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            void addText();
          }}
        />
        <IconButton icon={Paperclip} label="Choose files" onClick={() => picker.current?.click()} />
        <IconButton icon={Plus} label="Add" disabled={!text.trim()} onClick={addText} />
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            void addFiles(target.files);
            target.value = "";
          }}
        />
      </div>
    </div>
  );
}
