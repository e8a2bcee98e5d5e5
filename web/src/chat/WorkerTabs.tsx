/** The tabs that switch between a conversation and the workers that it has started. */

import { plainText } from "../format/plainText";
import type { Run } from "./RunOutcome";

/** The tab of the conversation itself. A worker's tab is named by its run id. */
export const CHAT_TAB = "chat";

type WorkerTabsProps = { workers: Run[]; current: string; onChange: (tab: string) => void };

/** A tab for the conversation, and one for each worker. */
export function WorkerTabs({ workers, current, onChange }: WorkerTabsProps) {
  return (
    <nav className="tabs" aria-label="Workers">
      <Tab label="Chat" isCurrent={current === CHAT_TAB} onClick={() => onChange(CHAT_TAB)} />
      {workers.map((worker) => (
        <Tab
          key={worker.run}
          label={plainText(worker.task)}
          status={worker.status}
          isCurrent={current === worker.run}
          onClick={() => onChange(worker.run)}
        />
      ))}
    </nav>
  );
}

type TabProps = { label: string; status?: string; isCurrent: boolean; onClick: () => void };

/** One tab, with a dot in the colour of its worker's status. */
function Tab({ label, status, isCurrent, onClick }: TabProps) {
  return (
    <button
      type="button"
      className={isCurrent ? "tab current" : "tab"}
      aria-pressed={isCurrent}
      title={label}
      onClick={onClick}
    >
      {status && <i className={`dot ${status}`} role="img" aria-label={status} title={status} />}
      <span className="clip">{label}</span>
    </button>
  );
}
