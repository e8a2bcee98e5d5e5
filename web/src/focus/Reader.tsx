import { useEffect, useState } from "react";
import { type Item, request } from "../api";
import { Editor } from "../text/Editor";
import { type Lines, Markdown, useMarked } from "../text/Markdown";
import { withoutFrontMatter } from "../text/render";

const AS_TYPED = /^(text\/(plain|vtt)|application\/pdf|image\/|audio\/|video\/)|presentation/;

/** What was read from a file, a page or a recording. */
export function Reader({ item, lines }: { item: Item; lines: Lines | null }) {
  if (item.content_type.startsWith("text/x-")) {
    return <Editor id={item.id} label="Code" text={item.content} type={item.content_type} lines={lines} />;
  }
  if (!AS_TYPED.test(item.content_type)) {
    // The title is already shown above it.
    const text = item.content.replace(/^# (.*)$/m, (heading, title) => (title.trim() === item.title ? "" : heading));
    if (!withoutFrontMatter(text).trim())
      return <p className="faint">It has no text. Any properties are below, as edges, tags and metadata.</p>;
    return <Markdown text={text} from={item.id} lines={lines} />;
  }
  return (
    <>
      {item.content_type.startsWith("image/") && <Picture item={item} />}
      <Paragraphs item={item} lines={lines} />
    </>
  );
}

function Paragraphs({ item, lines }: { item: Item; lines: Lines | null }) {
  const root = useMarked(lines, item.content);
  let line = 1;
  const blocks = item.content.split(/(?<=\n\n)|(?<=^\[(?:Page \d+|Slide \d+|Text|Description)\]\n)/m).map((text) => {
    const first = line;
    line += text.split("\n").length - 1;
    return { text: text.trimEnd(), span: `${first}-${first + text.trimEnd().split("\n").length - 1}` };
  });
  return (
    <div ref={root} className="markdown as-typed">
      {blocks.map(({ text, span }) => {
        const [, time, said] = /^\[([\d:]+)\] (.*)/s.exec(text) ?? [];
        const seconds = time?.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
        if (/^\[[\w ]+\]$/.test(text)) return <h2 key={span}>{text.slice(1, -1)}</h2>;
        return (
          <p key={span} data-lines={span}>
            {time && item.content_type === "video/x-youtube" ? (
              <>
                <a href={`${item.link}&t=${seconds}s`} target="_blank" rel="noopener noreferrer">
                  {time}
                </a>{" "}
                {said}
              </>
            ) : (
              text
            )}
          </p>
        );
      })}
    </div>
  );
}

function Picture({ item }: { item: Item }) {
  const [url, setUrl] = useState("");
  useEffect(() => {
    const made = request(`original?id=${encodeURIComponent(item.id)}`)
      .then(async (response) => URL.createObjectURL(await response.blob()))
      .catch(() => "");
    void made.then(setUrl);
    return () => void made.then(URL.revokeObjectURL);
  }, [item.id]);
  return url && <img className="picture" src={url} alt={item.title} />;
}
