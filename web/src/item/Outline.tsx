/** The outline of an item's headings. */

import { type MouseEvent, memo, type RefObject, useEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Item } from "../api/types";
import { type Heading, headingsOf } from "../markdown/anchors";
import { focusItemText } from "../navigation/cursor";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { PersistentStore } from "../state/store";
import { useDebounced } from "../state/useDebounced";
import { isReadOnly } from "./status";
import { lineAtHeight } from "./textOnScreen";

/** A text of more characters takes a while to parse, so its outline waits for a longer pause in the writing. */
const LONG_TEXT = 100_000;
const LONG_TEXT_DELAY_MS = 5000;
/** A heading is the current one once it is this near the top, in pixels. */
const READING_HEIGHT = 60;
const INDENT = 12;
/** The browser passes over each group of so many links while it is out of view. */
const GROUP_SIZE = 50;

/** Whether the outline is on show beside the items that have one. */
export const outlineOpen = new PersistentStore("outline", false);

/** Hide the outline, or show it and give it the focus. */
export function toggleOutline() {
  const hadFocus = document.activeElement?.closest(".outline");
  flushSync(() => outlineOpen.set(!outlineOpen.get()));
  if (hadFocus) focusItemText();
  const link = document.querySelector<HTMLElement>(".outline [aria-current]");
  (link ?? document.querySelector<HTMLElement>(".outline a"))?.focus();
}

type OutlineProps = {
  item: Item;
  /** The element in which the text scrolls. */
  scroller: RefObject<HTMLElement | null>;
  /** The line that the address names, or 0. */
  citedLine: number;
  onJump: () => void;
};

/** A link to each heading of the saved text, so a key costs it nothing. That of the section on show is marked. */
export function Outline({ item, scroller, citedLine, onJump }: OutlineProps) {
  const text = useDebounced(item.content, item.content.length > LONG_TEXT ? LONG_TEXT_DELAY_MS : 0);
  const hiddenTitle = isReadOnly(item) ? item.title : "";
  const headings = useMemo(
    () => headingsOf(text).filter((heading) => heading.level > 1 || heading.text !== hiddenTitle),
    [text, hiddenTitle],
  );
  const current = useCurrentHeading(headings, scroller, citedLine);
  const groups = Map.groupBy(headings, (_, position) => Math.floor(position / GROUP_SIZE));
  const topLevel = headings.reduce((level, heading) => Math.min(level, heading.level), Infinity);

  function handleClick(event: MouseEvent) {
    if (event.defaultPrevented) onJump(); // A link has been followed.
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Enter on a link is a click too
    <nav className="outline" aria-label="Outline" onClick={handleClick}>
      <h2>Outline</h2>
      {headings.length === 0 && <p className="faint">It has no headings.</p>}
      {[...groups].map(([number, group]) => (
        <div key={number}>
          {group.map((heading) => (
            <HeadingLink
              key={heading.anchor}
              url={itemUrl(item.id, { anchor: heading.anchor })}
              text={heading.text}
              depth={heading.level - topLevel}
              isCurrent={heading === current}
            />
          ))}
        </div>
      ))}
    </nav>
  );
}

type HeadingLinkProps = { url: string; text: string; depth: number; isCurrent: boolean };

/** The link to one heading, which stays in view while it is the current one. A long text has thousands. */
const HeadingLink = memo(({ url, text, depth, isCurrent }: HeadingLinkProps) => {
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (isCurrent) link.current?.scrollIntoView({ block: "nearest" });
  }, [isCurrent]);
  return (
    <Link ref={link} to={url} style={{ marginLeft: depth * INDENT }} aria-current={isCurrent ? "location" : undefined}>
      {text}
    </Link>
  );
});

/** Return the heading of the section at the top of the view. At the text's end, a cited one need not reach the top. */
function useCurrentHeading(headings: Heading[], scroller: RefObject<HTMLElement | null>, citedLine: number) {
  const [current, setCurrent] = useState<Heading>();

  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const update = () => {
      const topLine = lineAtHeight(element, element.getBoundingClientRect().top + READING_HEIGHT);
      const isAtEnd = element.scrollTop + element.clientHeight >= element.scrollHeight - 1;
      const line = isAtEnd ? Math.max(topLine, citedLine) : topLine;
      setCurrent(headings.findLast((heading) => heading.line <= line));
    };
    update();
    element.addEventListener("scroll", update);
    return () => element.removeEventListener("scroll", update);
  }, [headings, scroller, citedLine]);

  return current;
}
