/** The scrolling area of the chat. */

import { type ReactNode, type UIEvent, useEffect, useRef } from "react";

/** Within this many pixels of the end, the reader counts as being at the end. */
const END_MARGIN = 60;

type MessageLogProps = { children: ReactNode };

/** A scrolling area that follows what is added at its end, unless the reader has scrolled back. */
export function MessageLog({ children }: MessageLogProps) {
  const log = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  useEffect(() => {
    if (isAtEnd.current) log.current?.scrollTo(0, log.current.scrollHeight);
  });

  function handleScroll(event: UIEvent) {
    const { scrollHeight, scrollTop, clientHeight } = event.currentTarget;
    const distanceToEnd = scrollHeight - scrollTop - clientHeight;
    isAtEnd.current = distanceToEnd < END_MARGIN;
  }

  return (
    <div
      ref={log}
      className="scroll log"
      role="log"
      aria-label="Messages"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: so that it can be scrolled from the keyboard
      tabIndex={0}
      onScroll={handleScroll}
    >
      {children}
    </div>
  );
}
