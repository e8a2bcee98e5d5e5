/** Showing Markdown. */

import { useEffect, useLayoutEffect } from "react";
import { type CitedPassages, openLink } from "../navigation/openLink";
import { navigate } from "../navigation/router";
import { isWebUrl, type LineRange } from "../navigation/urls";
import { renderMarkdown } from "./render";
import { useCitationLinks } from "./useCitationLinks";
import { useCitedBlocks } from "./useCitedBlocks";

type MarkdownProps = {
  text: string;
  /** The item that the text belongs to, from which its links are resolved. */
  itemId?: string;
  /** The lines to mark and bring into view. */
  citedLines?: LineRange | null;
  /** Where to open the items that the text links to. */
  passages?: CitedPassages;
  /** The addresses of the text's last wiki-links, which may lead to different places in one item. */
  lastLinks?: string[];
};

/** Rendered Markdown, whose links to items open in the workspace. */
export function Markdown({ text, itemId, citedLines, passages, lastLinks = [] }: MarkdownProps) {
  const container = useCitedBlocks(citedLines, text);

  useLayoutEffect(() => {
    container.current?.replaceChildren(renderMarkdown(text) ?? "");
  }, [text, container]);

  useCitationLinks(container, text, itemId);

  useLayoutEffect(() => {
    if (container.current) setLastLinks(container.current, lastLinks);
  });

  useEffect(() => {
    const element = container.current;
    const handleClick = (event: MouseEvent) => followClickedLink(event, itemId, passages);
    element?.addEventListener("click", handleClick);
    return () => element?.removeEventListener("click", handleClick);
  }, [itemId, passages, container]);

  return <div ref={container} className="markdown" />;
}

/** Give the last wiki-links in a rendered text their addresses, so that they need not be resolved by name. */
function setLastLinks(container: HTMLElement, urls: string[]) {
  if (urls.length === 0) return;
  const links = [...container.querySelectorAll<HTMLElement>("a[data-target]")].slice(-urls.length);
  for (const [position, link] of links.entries()) {
    link.setAttribute("href", urls[position] ?? "");
    link.dataset.resolved = "";
  }
}

/** Open the item that a clicked link names. Web and mail links are left to the browser, and `#` links do nothing. */
function followClickedLink(event: MouseEvent, fromId?: string, passages?: CitedPassages) {
  const link = (event.target as Element).closest<HTMLElement>("a[href]");
  if (!link) return;
  const address = link.getAttribute("href") ?? "";
  if (isWebUrl(address) || address.startsWith("mailto:")) return;
  const isResolved = link.matches("[data-key], [data-resolved]");
  if (isResolved && (event.metaKey || event.ctrlKey || event.shiftKey)) return;
  event.preventDefault();
  if (isResolved) {
    navigate(address);
    return;
  }
  if (address.startsWith("#")) return;
  const target = link.dataset.target ?? decodeAddress(address);
  openLink(target, fromId, passages);
}

/** Return an address without its percent escapes, or as it is if they are malformed. */
function decodeAddress(address: string): string {
  try {
    return decodeURI(address);
  } catch {
    return address;
  }
}
