/** An item's header, text and sections, as one page. */

import { ListTree, NotebookPen } from "lucide-react";
import { useRef, useState } from "react";
import { may } from "../account/permissions";
import type { Item } from "../api/types";
import { highlightMatches, queryPattern } from "../browse/highlight";
import { IconButton } from "../components/Button";
import { Section } from "../components/Section";
import { tagValues } from "../format/tags";
import { displayName } from "../format/text";
import { StaleWarning } from "../knowledge/StaleWarning";
import { isPlainType } from "../markdown/itemText";
import { isCodeType } from "../markdown/languages";
import { focusItemText } from "../navigation/cursor";
import { narrowScreen } from "../navigation/router";
import type { CitedPlace, LineRange, View } from "../navigation/urls";
import { PersistentStore, useStore } from "../state/store";
import { BacklinksSection } from "./BacklinksSection";
import { DraftEditor } from "./DraftEditor";
import { EdgesSection } from "./EdgesSection";
import { EvidenceSection } from "./Evidence";
import { HighlightSource, HighlightsSection } from "./HighlightsSection";
import { MetadataSection } from "./MetadataSection";
import { Outline, outlineOpen, toggleOutline } from "./Outline";
import { ReadOnlyContent } from "./ReadOnlyContent";
import { RelatedSections } from "./RelatedSections";
import { followsSource, isHighlight, isReadOnly, isSaved } from "./status";
import { DimensionTags, TagsSection } from "./Tags";
import { TitleInput } from "./TitleInput";
import { useCitedLines } from "./useCitedLines";
import { useEditorsAtPlace } from "./useEditorsAtPlace";
import { useResumeReading } from "./useResumeReading";
import { VersionHistory } from "./VersionHistory";
import { WorkLead, WorkSections } from "./WorkSections";

/** Whether notes that have no room beside their source stay in view at its foot. */
const notesDocked = new PersistentStore("notesDocked", false);

type ItemArticleProps = { item: Item; view: View; place: CitedPlace };

/** An item's header and its text or its history, which scroll together, and its outline beside them. */
export function ItemArticle({ item, view, place }: ItemArticleProps) {
  const page = useRef<HTMLDivElement>(null);
  const citedLines = useCitedLines(item, place, page);
  const { scroller, rememberScroll } = useResumeReading(item.id, citedLines ?? place.noteLines);
  const showsText = view !== "history";
  useEditorsAtPlace(place, showsText ? citedLines : null);
  const showsNotes = useShowsNotes(item) && showsText;
  const hasNotesBeside = followsSource(item) && showsText && item.summary !== item.title;
  const isDocked = useStore(notesDocked);
  const hasOutline = showsText && !isCodeType(item.content_type) && !isPlainType(item.content_type);
  const showsOutline = useStore(outlineOpen) && hasOutline;

  return (
    <div ref={page} className="item-page">
      <div className="item-column">
        <ItemTools hasOutline={hasOutline} hasNotes={showsNotes} />
        <div ref={scroller} className="scroll" tabIndex={-1} onScroll={rememberScroll}>
          <article className={hasNotesBeside ? "item beside" : "item"} data-docked={isDocked || undefined}>
            <ItemHeader item={item} query={place.query} />
            {showsText ? (
              <ItemText item={item} isReading={view === "read"} citedLines={citedLines} />
            ) : (
              <VersionHistory item={item} />
            )}
            {showsNotes && <NotesSection item={item} citedLines={place.noteLines} />}
            {showsText && isSaved(item) && <ItemFooter item={item} />}
          </article>
        </div>
      </div>
      {showsOutline && (
        <Outline key={view} item={item} scroller={scroller} citedLine={citedLines?.first ?? 0} onJump={leaveOutline} />
      )}
    </div>
  );
}

type ItemToolsProps = { hasOutline: boolean; hasNotes: boolean };

/** The buttons in an item's margin, which show its outline and keep its notes in view. */
function ItemTools({ hasOutline, hasNotes }: ItemToolsProps) {
  const isOutlineOpen = useStore(outlineOpen);
  const isDocked = useStore(notesDocked);

  return (
    <div className="item-tools">
      {hasOutline && (
        <IconButton icon={ListTree} label="Outline" aria-pressed={isOutlineOpen} onClick={toggleOutline} />
      )}
      {hasNotes && (
        <IconButton
          icon={NotebookPen}
          label="Keep notes in view"
          data-docks
          aria-pressed={isDocked}
          onClick={() => notesDocked.set(!isDocked)}
        />
      )}
    </div>
  );
}

/** Go back to the text after a jump. On a narrow screen the outline covers it, and a cursor would raise the keyboard. */
function leaveOutline() {
  if (narrowScreen.matches) {
    outlineOpen.set(false);
  } else {
    focusItemText();
  }
}

type ItemProps = { item: Item };

/** What stands beside a PDF's pages: its header, notes, highlights and work. The other sections are below its text. */
export function BesidePages({ item, place }: ItemProps & { place: CitedPlace }) {
  useEditorsAtPlace(place, null);
  return (
    <article className="item">
      <ItemHeader item={item} query={place.query} />
      <NotesSection item={item} citedLines={place.noteLines} />
      <HighlightsSection
        item={item}
        hint={may("write notes") ? "Select words on a page to highlight them." : undefined}
      />
      <WorkSections item={item} />
    </article>
  );
}

/** The editor of the reader's notes on an item. */
function NotesSection({ item, citedLines }: ItemProps & { citedLines?: LineRange | null }) {
  return (
    <div className="notes">
      <Section title="Your notes">
        <DraftEditor item={item} field="notes" citedLines={citedLines} />
      </Section>
    </div>
  );
}

/** An item's title, any warnings about it, and its dimensions. */
function ItemHeader({ item, query }: ItemProps & { query: string }) {
  return (
    <header>
      {isReadOnly(item) ? (
        <h1>{highlightMatches(displayName(item), queryPattern(query))}</h1>
      ) : (
        <TitleInput item={item} />
      )}
      {item.state === "missing" && (
        <p className="alert">Its file has vanished. It returns to search when the file does.</p>
      )}
      {item.state === "stub" && isSaved(item) && (
        <p className="faint">So far “{item.id}” is only a name that others link to. Write to make it a note.</p>
      )}
      {isHighlight(item) && <HighlightSource item={item} />}
      <WorkLead item={item} />
      <StaleWarning itemId={item.id} kind={tagValues(item.tags, "kind")[0]} changedEvidence={item.stale} />
      {isSaved(item) ? <DimensionTags item={item} /> : <div className="chips" />}
    </header>
  );
}

type ItemTextProps = { item: Item; isReading: boolean; citedLines: LineRange | null };

/** An item's content. */
function ItemText({ item, isReading, citedLines }: ItemTextProps) {
  return (
    <div className="text">
      {isReadOnly(item) ? (
        <ReadOnlyContent item={item} citedLines={citedLines} />
      ) : (
        <DraftEditor item={item} field="content" isReading={isReading} citedLines={citedLines} />
      )}
    </div>
  );
}

/** What stands under an item's text: its evidence, backlinks, edges, tags, related items and metadata. */
function ItemFooter({ item }: ItemProps) {
  return (
    <footer>
      <WorkSections item={item} />
      <HighlightsSection item={item} />
      <EvidenceSection item={item} />
      <BacklinksSection item={item} />
      <EdgesSection item={item} />
      <TagsSection item={item} />
      <RelatedSections item={item} />
      <MetadataSection item={item} />
    </footer>
  );
}

/** Return whether to show an item's notes: it follows a source, or has had some. Emptied notes stay, to be typed in. */
function useShowsNotes(item: Item): boolean {
  const [showsNotes, setShowsNotes] = useState(followsSource(item));
  if (item.notes && !showsNotes) setShowsNotes(true);
  return showsNotes;
}
