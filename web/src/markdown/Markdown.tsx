/** Showing Markdown. */

import { useLayoutEffect, useRef } from "react";
import type { LineRange } from "../navigation/urls";
import { type MarkdownOptions, MarkdownView } from "./MarkdownView";
import { useCitedBlocks } from "./useCitedBlocks";

/** How many lines before and after the start of a cited passage are rendered with it, in a long text. */
const LINES_AROUND_CITATION = 150;

type MarkdownProps = Omit<MarkdownOptions, "numbersLines"> & {
  text: string;
  /** The lines to mark and bring into view. */
  citedLines?: LineRange | null;
};

/** Rendered Markdown, whose links to items open in the workspace. Only an item's text has front matter. */
export function Markdown({ text, citedLines, ...given }: MarkdownProps) {
  const { itemId, hasFrontMatter = itemId !== undefined } = given;
  const container = useCitedBlocks(citedLines, text);
  const view = useRef<MarkdownView>(null);
  const firstCited = citedLines?.first;

  useLayoutEffect(() => {
    if (!container.current) return;
    const created = new MarkdownView(container.current, { itemId });
    view.current = created;
    return () => created.destroy();
  }, [container, itemId]);

  useLayoutEffect(() => {
    if (!view.current) return;
    view.current.options = { ...given, hasFrontMatter, numbersLines: true };
    view.current.show(text);
  });

  useLayoutEffect(() => {
    if (!firstCited) return;
    view.current?.renderLines({ first: firstCited - LINES_AROUND_CITATION, last: firstCited + LINES_AROUND_CITATION });
  }, [firstCited]);

  return <div ref={container} className="markdown" />;
}
