/** Showing text that is not Markdown, such as a PDF's pages or a recording's transcript. */

import type { Item } from "../api/types";
import { useCitedBlocks } from "../markdown/useCitedBlocks";
import type { LineRange } from "../navigation/urls";

/** Matches the point after a blank line, or after a marker such as `[Page 3]`. */
const BLOCK_BOUNDARY = /(?<=\n\n)|(?<=^\[(?:Page \d+|Slide \d+|Text|Description)\]\n)/m;
const MARKER = /^\[[\w ]+\]$/;
/** Matches a paragraph of a transcript, such as `[1:05] Hello`. Its groups are the time and the speech. */
const TIMED_SPEECH = /^\[([\d:]+)\] (.*)/s;

/** A paragraph or a marker, and the lines that it covers, such as "3-5". */
type Block = { text: string; lines: string };
type PlainContentProps = { item: Item; citedLines: LineRange | null };

/** An item's text with its line breaks kept, and with its page and slide markers as headings. */
export function PlainContent({ item, citedLines }: PlainContentProps) {
  const container = useCitedBlocks(citedLines, item.content);
  return (
    <div ref={container} className="markdown as-typed">
      {splitIntoBlocks(item.content).map((block) => (
        <BlockView key={block.lines} block={block} item={item} />
      ))}
    </div>
  );
}

type BlockViewProps = { block: Block; item: Item };

/** A heading or a paragraph. In a YouTube transcript, a paragraph's time links to that moment of the video. */
function BlockView({ block, item }: BlockViewProps) {
  if (MARKER.test(block.text)) return <h2>{block.text.slice(1, -1)}</h2>;
  const timed = TIMED_SPEECH.exec(block.text);
  if (!timed || item.content_type !== "video/x-youtube") return <p data-lines={block.lines}>{block.text}</p>;
  const time = timed[1] ?? "";
  const speech = timed[2];
  return (
    <p data-lines={block.lines}>
      <a href={`${item.link}&t=${toSeconds(time)}s`} target="_blank" rel="noopener noreferrer">
        {time}
      </a>{" "}
      {speech}
    </p>
  );
}

/** Split a text into its paragraphs and markers. */
function splitIntoBlocks(content: string): Block[] {
  const blocks: Block[] = [];
  let firstLine = 1;
  for (const piece of content.split(BLOCK_BOUNDARY)) {
    const text = piece.trimEnd();
    const lastLine = firstLine + countLineBreaks(text);
    blocks.push({ text, lines: `${firstLine}-${lastLine}` });
    firstLine += countLineBreaks(piece);
  }
  return blocks;
}

/** Return how many line breaks a text has. */
function countLineBreaks(text: string): number {
  return text.split("\n").length - 1;
}

/** Return a time such as "1:02:05" in seconds. */
function toSeconds(time: string): number {
  let seconds = 0;
  for (const part of time.split(":")) {
    seconds = seconds * 60 + Number(part);
  }
  return seconds;
}
