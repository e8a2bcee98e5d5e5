/** The right panel, in which the user talks with the agent. */

import { History, MessageSquarePlus } from "lucide-react";
import { useEffect, useState } from "react";
import { useOperation } from "../api/cache";
import { hasStatus, STATUS } from "../api/client";
import { IconButton } from "../components/Button";
import { EmptyState } from "../components/EmptyState";
import { SegmentedControl } from "../components/SegmentedControl";
import { useStore } from "../state/store";
import { ConversationList } from "./ConversationList";
import { chatMode, conversationId, isAnswering, liveTurn, openConversation } from "./conversation";
import { MessageBox } from "./MessageBox";
import { MessageLog } from "./MessageLog";
import { isRunActive } from "./RunOutcome";
import { ConversationTranscript, WorkerTranscript } from "./Transcript";
import { CHAT_TAB, WorkerTabs } from "./WorkerTabs";

/** The tab that lists earlier conversations. Any tab but this and `CHAT_TAB` is named by a worker's run id. */
const EARLIER_TAB = "earlier";
const MODE_LABELS = { easy: "Easy", hard: "Hard" };

/** The conversation, one of its workers or the list of earlier conversations, above the message box. */
export function ChatPanel() {
  const [tab, setTab] = useState(CHAT_TAB);
  const mode = useStore(chatMode);
  const agents = useOperation("list_agents", {}).data?.agents;
  const model = agents?.find((agent) => agent.name === mode)?.model;
  const { id, stored, live, workers, activeRunId, isStreaming } = useOpenConversation();
  const showsEarlier = tab === EARLIER_TAB;

  function showConversation(chosenId: string | null) {
    openConversation(chosenId);
    setTab(CHAT_TAB);
  }

  function toggleEarlier() {
    setTab(showsEarlier ? CHAT_TAB : EARLIER_TAB);
  }

  return (
    <aside className="column" aria-label="Chat">
      <div className="head">
        <SegmentedControl label="Mode" value={mode} options={MODE_LABELS} onChange={(chosen) => chatMode.set(chosen)} />
        <small className="clip grow">{model && withoutVendor(model)}</small>
        <IconButton icon={History} label="Earlier conversations" aria-pressed={showsEarlier} onClick={toggleEarlier} />
        <IconButton icon={MessageSquarePlus} label="New conversation" onClick={() => showConversation(null)} />
      </div>
      {workers.length > 0 && !showsEarlier && <WorkerTabs workers={workers} current={tab} onChange={setTab} />}
      {showsEarlier && <ConversationList onOpen={showConversation} />}
      {!showsEarlier && (
        <MessageLog key={`${tab} ${id}`}>
          {tab === CHAT_TAB ? <ConversationTranscript stored={stored} live={live} /> : <WorkerTranscript runId={tab} />}
          {!id && !live && (
            <EmptyState title="Ask about what you know">
              It can search, read pages and papers, write notes and link them.
            </EmptyState>
          )}
        </MessageLog>
      )}
      <MessageBox
        activeRunId={activeRunId}
        isStreaming={isStreaming}
        hasModel={model !== null}
        onSend={() => setTab(CHAT_TAB)}
      />
    </aside>
  );
}

/** Return the conversation on show: what is stored, what is streaming and what runs. One that was deleted is closed. */
function useOpenConversation() {
  const id = useStore(conversationId);
  const streaming = useStore(liveTurn);
  const { data: stored, error } = useOperation("get_conversation", id ? { id } : null);
  useEffect(() => {
    if (hasStatus(error, STATUS.notFound)) conversationId.set(null);
  }, [error]);

  const live = streaming?.conversationId === id ? streaming : null;
  const runs = stored?.runs ?? [];
  const workers = runs.filter((run) => run.kind !== "chat");
  const activeStoredRun = runs.find((run) => run.kind === "chat" && isRunActive(run));
  const isStreaming = isAnswering();
  const streamedRunId = isStreaming ? live?.runId : undefined;
  const activeRunId = streamedRunId ?? activeStoredRun?.run;
  return { id, stored, live, workers, activeRunId, isStreaming };
}

/** Return a model's name without the `vendor:` before it. */
function withoutVendor(model: string): string {
  return model.replace(/^\w+:/, "");
}
