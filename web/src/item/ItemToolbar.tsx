/** The bar above an item. */

import { ExternalLink, Pin, PinOff, Trash2 } from "lucide-react";
import { useState } from "react";
import { flushSync } from "react-dom";
import { may } from "../account/permissions";
import { usePins } from "../api/cache";
import type { Item } from "../api/types";
import { tryOperation } from "../api/write";
import { IconButton } from "../components/Button";
import { ConfirmDialog } from "../components/ConfirmDialog";
import { SegmentedControl } from "../components/SegmentedControl";
import { formatTime } from "../format/numbers";
import { tagValues } from "../format/tags";
import { displayName, joinFacts } from "../format/text";
import { scopeInUrl } from "../graph/address";
import { CitationReport } from "../library/CitationReport";
import { checkedNoteId, NoteActions } from "../library/NoteActions";
import { focusItemText } from "../navigation/cursor";
import { currentUrl, navigate } from "../navigation/router";
import { isWebUrl, itemUrl, type View } from "../navigation/urls";
import { useStore } from "../state/store";
import { IntegrateButton } from "./IntegrationBanner";
import { isReadOnly, isSaved, mayAnnotateItem } from "./status";
import { showView } from "./views";

const READ_ONLY_VIEWS = { read: "Read", graph: "Graph", history: "History" };
const ALL_VIEWS = { edit: "Edit", ...READ_ONLY_VIEWS };

type ItemToolbarProps = {
  item: Item;
  view: View;
  onDeleted: () => void;
};

/** The switch between an item's views, a line of facts about it, and its actions. It is inert for an unsaved note. */
export function ItemToolbar({ item, view, onDeleted }: ItemToolbarProps) {
  const views = isReadOnly(item) ? READ_ONLY_VIEWS : ALL_VIEWS;
  const { centreId } = scopeInUrl(useStore(currentUrl), item.id);
  // Once a walk has put another item in the graph's middle, Delete and the rest would seem to be about that one.
  const hasWalkedAway = view === "graph" && centreId !== item.id;
  const showsCheck = useStore(checkedNoteId) === item.id;

  function showLine(line: number) {
    flushSync(() => navigate(itemUrl(item.id, { start_line: line, end_line: line })));
    focusItemText();
  }

  return (
    <>
      <div className="toolbar" inert={!isSaved(item)}>
        <SegmentedControl label="View" value={view} options={views} onChange={showView} />
        <span className="faint clip grow">{hasWalkedAway ? `On a walk from ${displayName(item)}` : factsOf(item)}</span>
        {!hasWalkedAway && <ItemActions item={item} onDeleted={onDeleted} />}
      </div>
      {showsCheck && <CitationReport noteId={item.id} onShowLine={showLine} onClose={() => checkedNoteId.set(null)} />}
    </>
  );
}

/** Return an item's kind, project, path and age. Any file of prose has the kind "docs", so that is left unsaid. */
function factsOf(item: Item): string {
  const kinds = tagValues(item.tags, "kind").filter((kind) => kind !== "docs" || !item.path);
  const facts = [...kinds, ...tagValues(item.tags, "project"), item.path];
  if (item.updated) facts.push(formatTime(item.updated));
  return joinFacts(facts);
}

type ActionProps = { item: Item; onDeleted: () => void };

/** The buttons for what the user may do with an item. */
function ItemActions({ item, onDeleted }: ActionProps) {
  const isNote = item.content_type === "text/markdown" && !item.id.includes("@V{");
  return (
    <>
      {isWebUrl(item.link) && (
        <a
          className="icon"
          href={item.link}
          target="_blank"
          rel="noopener noreferrer"
          aria-label="Open the source"
          title={item.link}
        >
          <ExternalLink size={16} aria-hidden />
        </a>
      )}
      {isNote && <NoteActions noteId={item.id} />}
      {mayAnnotateItem(item) && <PinButton id={item.id} />}
      {may("delete items") && <DeleteButton item={item} onDeleted={onDeleted} />}
      {may("write notes") && <IntegrateButton itemId={item.id} />}
    </>
  );
}

type PinButtonProps = { id: string };

/** A button that pins an item, or unpins one that is pinned. */
function PinButton({ id }: PinButtonProps) {
  const isPinned = usePins().some((pin) => pin.id === id);
  const toggle = () => tryOperation("pin", { id, pinned: !isPinned });
  if (isPinned) return <IconButton icon={PinOff} label="Unpin" onClick={toggle} />;
  return <IconButton icon={Pin} label="Pin" onClick={toggle} />;
}

/** A button that deletes an item, once the user has confirmed that in a dialog. */
function DeleteButton({ item, onDeleted }: ActionProps) {
  const [isAsking, setAsking] = useState(false);

  async function deleteItem() {
    const deleted = await tryOperation("delete", { id: item.id });
    if (deleted) onDeleted();
  }

  return (
    <>
      <IconButton icon={Trash2} label="Delete" onClick={() => setAsking(true)} />
      {isAsking && (
        <ConfirmDialog
          title={`Delete “${displayName(item)}”?`}
          action="Delete for good"
          onConfirm={deleteItem}
          onCancel={() => setAsking(false)}
        >
          <p>Its history, notes and edges go too, for good. {item.path && "Its file stays on disk."}</p>
        </ConfirmDialog>
      )}
    </>
  );
}
