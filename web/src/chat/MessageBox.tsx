/** The foot of the chat, in which a message is written. */

import { ArrowUp, Eye, Pin, Square } from "lucide-react";
import { signedInUser } from "../account/session";
import { useItem, usePins } from "../api/cache";
import type { Item } from "../api/types";
import { tryOperation } from "../api/write";
import { focusMessageBox } from "../app/shortcuts";
import { IconButton } from "../components/Button";
import { submitOnEnter } from "../components/keyboard";
import { displayName } from "../format/text";
import { Link } from "../navigation/Link";
import { currentUrl } from "../navigation/router";
import { itemIdInUrl, itemUrl } from "../navigation/urls";
import { useStore } from "../state/store";
import { type ChosenSource, chosenSources, sendMessage, unsentMessage } from "./conversation";
import { SourceChips } from "./SourceChips";

type MessageBoxProps = {
  /** The run of the turn that is under way, which the Stop button cancels. */
  activeRunId?: string;
  /** While a turn is streaming, nothing more can be sent. */
  isStreaming: boolean;
  hasModel: boolean;
  onSend: () => void;
};

/** The box for the next message, with a Send or Stop button, below the items that the agent will see. */
export function MessageBox({ activeRunId, isStreaming, hasModel, onSend }: MessageBoxProps) {
  const text = useStore(unsentMessage);
  const sources = useStore(chosenSources);
  const openItem = useOpenItemForAgent();
  const canSend = text.trim() !== "" && !isStreaming;

  function send() {
    if (!canSend) return;
    onSend();
    sendMessage(text.trim(), openItem?.id ?? null);
    // The Send button is about to become Stop, which a second Enter would press.
    focusMessageBox();
  }

  return (
    <div className="dock">
      {!hasModel && (
        <small>
          Without a model, answers are cited excerpts.{" "}
          {signedInUser().is_owner && <Link to="/settings">Set one up</Link>}
        </small>
      )}
      <SourceChips
        label="Chosen sources"
        lead="Only in"
        clearLabel="Ask everything"
        sources={sources}
        onChange={keepSources}
      />
      <AgentContext openItem={openItem} />
      <div className="composer">
        <textarea
          id="message"
          aria-label="Message"
          placeholder="Ask, or say what to do"
          rows={2}
          value={text}
          onChange={(event) => unsentMessage.set(event.target.value)}
          onKeyDown={submitOnEnter(send)}
        />
        {activeRunId ? (
          <IconButton icon={Square} label="Stop" onClick={() => tryOperation("cancel_run", { run: activeRunId })} />
        ) : (
          <IconButton icon={ArrowUp} label="Send" disabled={!canSend} onClick={send} />
        )}
      </div>
    </div>
  );
}

/** Narrow the choice of sources. The button that did so is about to go, so the message box takes the focus. */
function keepSources(kept: ChosenSource[]) {
  chosenSources.set(kept);
  focusMessageBox();
}

/** Return the open item if the agent can be shown it, which it cannot if it has no version or is an earlier one. */
function useOpenItemForAgent(): Item | undefined {
  const id = itemIdInUrl(useStore(currentUrl));
  const { item } = useItem(id);
  if (!item?.version) return undefined;
  const isEarlierVersion = item.id.includes("@V{");
  return isEarlierVersion ? undefined : item;
}

type AgentContextProps = { openItem?: Item };

/** A chip for each item that the agent sees: the open one, and then the pinned ones. */
function AgentContext({ openItem }: AgentContextProps) {
  const otherPins = usePins().filter((pin) => pin.id !== openItem?.id);
  const items = openItem ? [openItem, ...otherPins] : otherPins;
  return (
    <ul className="chips" aria-label="What the agent sees">
      {items.map((item) => {
        const isOpen = item === openItem;
        const Icon = isOpen ? Eye : Pin;
        return (
          <li key={item.id}>
            <Link to={itemUrl(item.id)} className="chip" title={isOpen ? "In focus" : "Pinned"}>
              <Icon size={12} aria-hidden />
              <span className="clip">{displayName(item)}</span>
            </Link>
          </li>
        );
      })}
    </ul>
  );
}
