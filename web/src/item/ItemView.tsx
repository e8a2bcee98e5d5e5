/** The view of one item. */

import { type UIEvent, useEffect, useEffectEvent, useRef, useState } from "react";
import type { Item } from "../api/types";
import { tryOperation } from "../api/write";
import { Section } from "../components/Section";
import { displayName } from "../format/text";
import { Graph } from "../graph/Graph";
import { focusItemText } from "../navigation/cursor";
import type { LineRange } from "../navigation/urls";
import { DraftEditor } from "./DraftEditor";
import { Draft } from "./drafts";
import { EdgesSection } from "./EdgesSection";
import { EvidenceSection, StaleWarning } from "./Evidence";
import { IntegrationBanner } from "./IntegrationBanner";
import { ItemToolbar, type View } from "./ItemToolbar";
import { MetadataSection } from "./MetadataSection";
import { ReadOnlyContent } from "./ReadOnlyContent";
import { RelatedSections } from "./RelatedSections";
import { isReadOnly, isSaved } from "./status";
import { DimensionTags, TagsSection } from "./Tags";
import { TitleInput } from "./TitleInput";
import { VersionHistory } from "./VersionHistory";

/** How far each item was last scrolled, by its id. */
const scrollPositions = new Map<string, number>();

type ItemViewProps = { item: Item; citedLines: LineRange | null; onDeleted: () => void };

/** An item's toolbar, above its text, its graph or its history. */
export function ItemView({ item, citedLines, onDeleted }: ItemViewProps) {
  const [view, setView] = useState<View>(isReadOnly(item) ? "read" : "edit");
  const [integrationRunId, setIntegrationRunId] = useState<string>();
  const showsNotes = useShowsNotes(item);
  const { scroller, rememberScroll } = useResumeReading(item.id, citedLines);
  const hasNotesBeside = item.mirrored && view === "read" && item.summary !== item.title;

  async function integrate() {
    await Draft.saveAll();
    const started = await tryOperation("execute_workflow", { workflow: "integrate", id: item.id });
    setIntegrationRunId(started?.run);
  }

  return (
    <>
      <ItemToolbar item={item} view={view} onViewChange={setView} onIntegrate={integrate} onDeleted={onDeleted} />
      {integrationRunId && <IntegrationBanner runId={integrationRunId} />}
      {view === "graph" && <Graph centreId={item.id} />}
      {view !== "graph" && (
        <div ref={scroller} className="scroll" tabIndex={-1} onScroll={rememberScroll}>
          <article className={hasNotesBeside ? "item beside" : "item"}>
            <ItemHeader item={item} />
            {view === "history" ? (
              <VersionHistory item={item} />
            ) : (
              <ItemBody item={item} isReading={view === "read"} showsNotes={showsNotes} citedLines={citedLines} />
            )}
          </article>
        </div>
      )}
    </>
  );
}

type ItemHeaderProps = { item: Item };

/** An item's title, any warnings about it, and its dimensions. */
function ItemHeader({ item }: ItemHeaderProps) {
  return (
    <header>
      {isReadOnly(item) ? <h1>{displayName(item)}</h1> : <TitleInput item={item} />}
      {item.state === "missing" && (
        <p className="alert">Its file has vanished. It returns to search when the file does.</p>
      )}
      {item.state === "stub" && isSaved(item) && (
        <p className="faint">So far “{item.id}” is only a name that others link to. Write to make it a note.</p>
      )}
      <StaleWarning itemId={item.id} changedEvidence={item.stale} />
      {isSaved(item) ? <DimensionTags item={item} /> : <div className="chips" />}
    </header>
  );
}

type ItemBodyProps = { item: Item; isReading: boolean; showsNotes: boolean; citedLines: LineRange | null };

/** An item's content and notes, followed by its evidence, edges, tags, related items and metadata. */
function ItemBody({ item, isReading, showsNotes, citedLines }: ItemBodyProps) {
  return (
    <>
      <div className="text">
        {isReadOnly(item) ? (
          <ReadOnlyContent item={item} citedLines={citedLines} />
        ) : (
          <DraftEditor item={item} field="content" isReading={isReading} citedLines={citedLines} />
        )}
      </div>
      {showsNotes && (
        <div className="notes">
          <Section title="Your notes">
            <DraftEditor item={item} field="notes" />
          </Section>
        </div>
      )}
      {isSaved(item) && (
        <footer>
          <EvidenceSection item={item} />
          <EdgesSection item={item} />
          <TagsSection item={item} />
          <RelatedSections item={item} />
          <MetadataSection item={item} />
        </footer>
      )}
    </>
  );
}

/** Return whether to show an item's notes: it mirrors a source, or has had some. Emptied notes stay, to be typed in. */
function useShowsNotes(item: Item): boolean {
  const [showsNotes, setShowsNotes] = useState(item.mirrored);
  if (item.notes && !showsNotes) setShowsNotes(true);
  return showsNotes;
}

/**
 * When an item opens, scroll to where it was left, unless lines are cited, and take the focus if `main` held it.
 *
 * It returns the ref and the scroll handler for the item's scrolling area.
 */
function useResumeReading(itemId: string, citedLines: LineRange | null) {
  const scroller = useRef<HTMLDivElement>(null);
  const resume = useEffectEvent(() => {
    if (!citedLines) scroller.current?.scrollTo(0, scrollPositions.get(itemId) ?? 0);
    if (document.activeElement?.matches("main")) focusItemText();
  });
  useEffect(() => {
    resume();
  }, []);

  function rememberScroll(event: UIEvent) {
    scrollPositions.set(itemId, event.currentTarget.scrollTop);
  }

  return { scroller, rememberScroll };
}
