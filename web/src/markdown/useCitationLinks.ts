/** Making links of the citations in a rendered text. */

import { useQueries } from "@tanstack/react-query";
import { type RefObject, useEffect, useLayoutEffect, useState } from "react";
import { callOperation } from "../api/client";
import type { Reply } from "../api/types";
import { itemUrl } from "../navigation/urls";
import { citationOf } from "./citations";

/** Ask where each citation in a container leads, and then make it a link, or mark it as unknown. */
export function useCitationLinks(container: RefObject<HTMLElement | null>, text: string, fromId?: string) {
  const [elements, setElements] = useState<HTMLElement[]>([]);
  useLayoutEffect(() => {
    const found = text.includes("@") ? container.current?.querySelectorAll<HTMLElement>("a[data-key]") : null;
    setElements([...(found ?? [])]);
  }, [container, text]);

  const targets = [...new Set(elements.map(linkTarget))];
  const replies = useQueries({
    queries: targets.map((target) => {
      const args = { target, from_id: fromId };
      return { queryKey: ["resolve_link", args], queryFn: () => callOperation("resolve_link", args) };
    }),
  });

  useEffect(() => {
    const places = new Map(targets.map((target, position) => [target, replies[position]?.data]));
    for (const element of elements) {
      const place = places.get(linkTarget(element));
      if (place) showAsLink(element, place);
    }
  });
}

/** Return an element's citation as `resolve_link` takes it. */
function linkTarget(element: HTMLElement): string {
  const { key, locator } = citationOf(element);
  return `[@{${key}} ${locator}]`;
}

/** Link a citation to its place. One whose key no work has is marked, unless it may be someone's handle. */
function showAsLink(element: HTMLElement, place: Reply<"resolve_link">) {
  const isUnknown = !place.id && citationOf(element).isCertain;
  element.classList.toggle("unknown", isUnknown);
  element.title = isUnknown ? "No work has this key" : "";
  if (place.id) {
    element.setAttribute("href", itemUrl(place.id, { page: place.page }));
  } else {
    element.removeAttribute("href");
  }
}
