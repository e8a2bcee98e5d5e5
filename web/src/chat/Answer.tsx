/** An agent's answer, whose links open the passages that they cite. */

import { useLayoutEffect, useRef } from "react";
import { Markdown } from "../markdown/Markdown";
import { itemUrl, type Place } from "../navigation/urls";
import type { Entry } from "./entries";
import { withQuotedExcerpts } from "./excerpts";
import { choosePassage, type FoundPassage } from "./passages";

const SENTENCE_END = /[.!?](?:\s|$)|[。！？]/;
const STARTS_SENTENCE = /^\s*\p{Lu}/u;
const HAS_WORD = /[\p{L}\p{N}]/u;

type AnswerProps = {
  entry: Entry;
  /** What the searches of its turn gave. */
  passages: FoundPassage[];
};

/** The Markdown of a model's answer, or of an answer of excerpts. */
export function Answer({ entry, passages }: AnswerProps) {
  const container = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const links = [...(container.current?.querySelectorAll<HTMLElement>("a[data-target]") ?? [])];
    if (Array.isArray(entry.citations)) {
      linkExcerpts(links, entry.citations);
    } else {
      linkClaims(links, passages);
    }
  });
  return (
    <div ref={container}>
      <Markdown text={textToShow(entry)} />
    </div>
  );
}

/** Point the links that head the excerpts of an answer at those excerpts, in their order. */
function linkExcerpts(links: HTMLElement[], citations: { id: string; location: Place }[]) {
  const sourceLinks = links.filter((link) => !link.closest("blockquote")).slice(-citations.length);
  for (const [position, cited] of citations.entries()) {
    const link = sourceLinks[position];
    if (link) setAddress(link, itemUrl(cited.id, cited.location));
  }
}

/** Point each link in a model's answer at the passage that best fits what it is cited for. */
function linkClaims(links: HTMLElement[], passages: FoundPassage[]) {
  const cited = new Set<FoundPassage>();
  for (const [position, link] of links.entries()) {
    const claim = claimOf(link, links[position - 1], links[position + 1]);
    const passage = choosePassage(link.dataset.target ?? "", claim, passages, cited);
    if (!passage) continue;
    cited.add(passage);
    setAddress(link, itemUrl(passage.id, passage.place));
  }
}

/**
 * Return the sentence that a link is cited for, as far as the links on either side.
 *
 * A link that stands after a full stop, with no words of its own to follow, belongs to the sentence before it.
 */
function claimOf(link: HTMLElement, previous?: HTMLElement, next?: HTMLElement): string {
  const block = link.closest("p, li, tr, .markdown") ?? link;
  const before = document.createRange();
  before.selectNodeContents(block);
  const after = before.cloneRange();
  before.setEndBefore(link);
  after.setStartAfter(link);
  if (previous && block.contains(previous)) before.setStartAfter(previous);
  if (next && block.contains(next)) after.setEndBefore(next);

  const sentencesBefore = before.toString().split(SENTENCE_END);
  const opening = sentencesBefore.at(-1) ?? "";
  const closing = after.toString().split(SENTENCE_END)[0] ?? "";
  const sentenceGoesOn = !STARTS_SENTENCE.test(closing) && HAS_WORD.test(closing);
  if (!HAS_WORD.test(opening) && !sentenceGoesOn) return `${sentencesBefore.at(-2) ?? ""} ${link.textContent}`;
  const endsBeforeNextLink = !next || !block.contains(next) || SENTENCE_END.test(after.toString());
  const hasOwnClosing = endsBeforeNextLink || !HAS_WORD.test(opening);
  return `${opening} ${link.textContent} ${hasOwnClosing ? closing : ""}`;
}

/** Give a link its address, so that it is not resolved by name. */
function setAddress(link: HTMLElement, url: string) {
  link.setAttribute("href", url);
  link.dataset.resolved = "";
}

/** Return an answer's Markdown. Only one that was given without a model has a list of citations. */
function textToShow(entry: Entry): string {
  if (!Array.isArray(entry.citations)) return entry.text;
  return withQuotedExcerpts(entry.text, entry.citations.length);
}
