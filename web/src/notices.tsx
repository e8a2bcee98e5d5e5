/** Brief messages about what has just been done, or has failed. */

import { X } from "lucide-react";
import { refresh } from "./api";
import { Shared, useShared } from "./stored";
import { IconButton } from "./ui";

type Notice = { text: string; failed: boolean };

const notices = new Shared<Notice[]>([]);

function dismiss(notice: Notice) {
  notices.set(notices.get().filter((other) => other !== notice));
}

export function tell(text: string, failed = false) {
  const notice = { text, failed };
  notices.set([...notices.get().filter((other) => other.text !== text), notice].slice(-3));
  setTimeout(() => dismiss(notice), (failed ? 10_000 : 3_000) + 30 * text.length);
}

export function messageOf(error: unknown) {
  return error instanceof Error ? error.message : String(error);
}

/** Make a write, show its result at once, and report a failure. */
export async function attempt<Result>(write: Promise<Result>): Promise<Result | undefined> {
  try {
    const result = await write;
    void refresh();
    return result;
  } catch (error) {
    tell(messageOf(error), true);
  }
}

export function Notices() {
  return (
    <div className="notices" role="status">
      {useShared(notices).map((notice) => (
        <div key={notice.text} className={notice.failed ? "notice failed" : "notice"}>
          <span>{notice.text}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
