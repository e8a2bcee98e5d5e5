/** The scrolling area of the chat. */

import { ArrowDown } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { Button } from "../components/Button";
import { liveTurn } from "./conversation";

/** Within this many pixels of the end, the reader counts as being at the end. */
const END_MARGIN = 4;

type MessageLogProps = { children: ReactNode };

/** A scrolling area that follows what is added at its end, unless the reader has scrolled back. Sending returns there. */
export function MessageLog({ children }: MessageLogProps) {
  const log = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  const isFollowing = useRef(true);
  const [isBehind, setBehind] = useState(false);

  /** Start following if the reader has reached the end, and stop if they have moved up at all. */
  function notePosition() {
    if (!log.current) return;
    const { scrollHeight, scrollTop, clientHeight } = log.current;
    if (scrollHeight - scrollTop - clientHeight < END_MARGIN) {
      isFollowing.current = true;
    } else if (scrollTop < lastTop.current) {
      isFollowing.current = false;
    }
    lastTop.current = scrollTop;
    setBehind(!isFollowing.current);
  }

  function goToEnd() {
    log.current?.scrollTo(0, log.current.scrollHeight);
    notePosition();
  }

  const handleResize = useEffectEvent(() => {
    notePosition();
    if (isFollowing.current) goToEnd();
  });

  const handleTurnChange = useEffectEvent(() => {
    const turn = liveTurn.get();
    const wasJustSent = turn !== null && !turn.runId;
    if (wasJustSent) goToEnd();
  });

  useEffect(() => {
    const observer = new ResizeObserver(() => handleResize());
    if (log.current) observer.observe(log.current);
    if (content.current) observer.observe(content.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => liveTurn.subscribe(() => handleTurnChange()), []);

  return (
    <div className="log-frame">
      <div
        ref={log}
        className="scroll"
        role="log"
        aria-label="Messages"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: so that it can be scrolled from the keyboard
        tabIndex={0}
        onScroll={notePosition}
      >
        <div ref={content} className="log">
          {children}
        </div>
      </div>
      {isBehind && (
        <Button icon={ArrowDown} onClick={goToEnd}>
          Latest
        </Button>
      )}
    </div>
  );
}
