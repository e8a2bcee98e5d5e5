/** The list of earlier conversations. */

import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useOperation } from "../api/cache";
import { tryOperation } from "../api/write";
import { IconButton } from "../components/Button";
import { ConfirmDialog } from "../components/ConfirmDialog";
import { EmptyState } from "../components/EmptyState";
import { WhenLoaded } from "../components/WhenLoaded";
import { formatTime } from "../format/numbers";
import { conversationId, openConversation } from "./conversation";

type ConversationListProps = { onOpen: (id: string) => void };

/** The stored conversations, each of which can be opened or deleted. */
export function ConversationList({ onOpen }: ConversationListProps) {
  const query = useOperation("list_conversations", { limit: 200 });
  const [toDelete, setToDelete] = useState<{ id: string; title: string } | null>(null);

  async function deleteConversation(id: string) {
    if (id === conversationId.get()) openConversation(null);
    await tryOperation("delete_conversation", { id });
    setToDelete(null);
  }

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
                  <IconButton icon={Trash2} label={`Delete ${title}`} onClick={() => setToDelete({ id, title })} />
                </li>
              ))}
            </ul>
          </>
        )}
      </WhenLoaded>
      {toDelete && (
        <ConfirmDialog
          title={`Delete “${toDelete.title}”?`}
          action="Delete for good"
          onConfirm={() => deleteConversation(toDelete.id)}
          onCancel={() => setToDelete(null)}
        >
          <p>Its messages go for good. What the agent wrote in the knowledge base stays.</p>
        </ConfirmDialog>
      )}
    </div>
  );
}
