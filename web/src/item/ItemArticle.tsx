/** An item's header, text and sections, as one page. */

import { useMemo, useState } from "react";
import type { Item } from "../api/types";
import { Section } from "../components/Section";
import { displayName } from "../format/text";
import type { CitedPlace, LineRange } from "../navigation/urls";
import { linesAt } from "../pdf/extractedText";
import { DraftEditor } from "./DraftEditor";
import { EdgesSection } from "./EdgesSection";
import { EvidenceSection, StaleWarning } from "./Evidence";
import { HighlightSource, HighlightsSection } from "./HighlightsSection";
import type { View } from "./ItemToolbar";
import { MetadataSection } from "./MetadataSection";
import { ReadOnlyContent } from "./ReadOnlyContent";
import { RelatedSections } from "./RelatedSections";
import { followsSource, isHighlight, isReadOnly, isSaved } from "./status";
import { DimensionTags, TagsSection } from "./Tags";
import { TitleInput } from "./TitleInput";
import { useResumeReading } from "./useResumeReading";
import { VersionHistory } from "./VersionHistory";
import { WorkLead, WorkSections } from "./WorkSections";

type ItemArticleProps = { item: Item; view: View; place: CitedPlace };

/** An item's header and its text or its history, which scroll together. */
export function ItemArticle({ item, view, place }: ItemArticleProps) {
  const showsNotes = useShowsNotes(item);
  // Words are not looked for in a text that can be edited, or each key would scroll back to them.
  const fixedText = isReadOnly(item) ? item.content : "";
  const citedLines = useMemo(() => linesAt(fixedText, place), [fixedText, place]);
  const { scroller, rememberScroll } = useResumeReading(item.id, citedLines);
  const hasNotesBeside = followsSource(item) && view === "read" && item.summary !== item.title;
  return (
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
  );
}

type ItemProps = { item: Item };

/** What stands beside a PDF's pages: its header, notes, highlights and work. The other sections are below its text. */
export function BesidePages({ item }: ItemProps) {
  return (
    <article className="item">
      <ItemHeader item={item} />
      <NotesSection item={item} />
      <HighlightsSection item={item} hint="Select words on a page to highlight them." />
      <WorkSections item={item} />
    </article>
  );
}

/** The editor of the reader's notes on an item. */
function NotesSection({ item }: ItemProps) {
  return (
    <div className="notes">
      <Section title="Your notes">
        <DraftEditor item={item} field="notes" />
      </Section>
    </div>
  );
}

/** An item's title, any warnings about it, and its dimensions. */
function ItemHeader({ item }: ItemProps) {
  return (
    <header>
      {isReadOnly(item) ? <h1>{displayName(item)}</h1> : <TitleInput item={item} />}
      {item.state === "missing" && (
        <p className="alert">Its file has vanished. It returns to search when the file does.</p>
      )}
      {item.state === "stub" && isSaved(item) && (
        <p className="faint">So far “{item.id}” is only a name that others link to. Write to make it a note.</p>
      )}
      {isHighlight(item) && <HighlightSource item={item} />}
      <WorkLead item={item} />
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
      {showsNotes && <NotesSection item={item} />}
      {isSaved(item) && (
        <footer>
          <WorkSections item={item} />
          <HighlightsSection item={item} />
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

/** Return whether to show an item's notes: it follows a source, or has had some. Emptied notes stay, to be typed in. */
function useShowsNotes(item: Item): boolean {
  const [showsNotes, setShowsNotes] = useState(followsSource(item));
  if (item.notes && !showsNotes) setShowsNotes(true);
  return showsNotes;
}
