/** Showing notices. */

import { X } from "lucide-react";
import { IconButton } from "../components/Button";
import { dismissNotice, notices } from "../state/notices";
import { useStore } from "../state/store";

/** The stack of notices at the foot of the window. */
export function Notices() {
  const shown = useStore(notices);
  return (
    <div className="notices" role="status">
      {shown.map((notice) => (
        <div key={notice.text} className={notice.failed ? "notice failed" : "notice"}>
          <span>{notice.text}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => dismissNotice(notice)} />
        </div>
      ))}
    </div>
  );
}
