/** The list of earlier conversations. */

import { Trash2 } from "lucide-react";
import { useOperation } from "../api/cache";
import { tryOperation } from "../api/write";
import { IconButton } from "../components/Button";
import { EmptyState } from "../components/EmptyState";
import { WhenLoaded } from "../components/WhenLoaded";
import { formatTime } from "../format/numbers";
import { conversationId, openConversation } from "./conversation";

type ConversationListProps = { onOpen: (id: string) => void };

/** The stored conversations, each of which can be opened or deleted. */
export function ConversationList({ onOpen }: ConversationListProps) {
  const query = useOperation("list_conversations", { limit: 200 });
  return (
    <div className="scroll log">
      <WhenLoaded query={query}>
        {({ results }) => (
          <>
            {results.length === 0 && <EmptyState title="No conversations yet">Ask something below.</EmptyState>}
            <ul className="rows">
              {results.map(({ id, title, updated }) => (
                <li key={id} className="row">
                  <button type="button" className="clip grow" onClick={() => onOpen(id)}>
                    {title}
                  </button>
                  <small>{formatTime(updated)}</small>
                  <IconButton icon={Trash2} label={`Delete ${title}`} onClick={() => deleteConversation(id, title)} />
                </li>
              ))}
            </ul>
          </>
        )}
      </WhenLoaded>
    </div>
  );
}

/** Delete a conversation if the user confirms it. If it is the one on show, a new one takes its place. */
function deleteConversation(id: string, title: string) {
  const confirmed = confirm(`Delete the conversation “${title}” for good?`);
  if (!confirmed) return;
  if (id === conversationId.get()) openConversation(null);
  tryOperation("delete_conversation", { id });
}
