/** Where the user is. Every page, item and passage has a URL. */

import type { ComponentProps } from "react";
import { flushSync } from "react-dom";
import type { Schema } from "./api";
import { randomName, Shared, Stored } from "./stored";

export type Pane = "browse" | "focus" | "chat";

export const route = new Shared(new URL(location.href));
/** Which panel a narrow screen shows. On a wide one, setting it opens a collapsed panel. */
export const pane = new Shared(paneOfAddress());
export const tabs = new Stored<string[]>("tabs", []);

addEventListener("popstate", () => {
  route.set(new URL(location.href));
  pane.set(paneOfAddress());
});

function paneOfAddress(): Pane {
  return location.pathname === "/" ? "browse" : "focus";
}

export function go(url: string) {
  if (url !== location.pathname + location.search) history.pushState(null, "", url);
  route.set(new URL(location.href));
  pane.set("focus");
}

/** A blank note takes keys at once, and reaches the server only when something has been typed in it. */
export function newNote(title = "") {
  flushSync(() => go(`${itemUrl(`note-${randomName()}`)}&new=${encodeURIComponent(title)}`));
  if (title) focusText();
  else document.getElementById("title")?.focus();
}

/** Put the cursor in the open item. If that is still loading, `main` holds the focus for it. */
export function focusText() {
  const places = [".text > :not([hidden]) [contenteditable]", "main .scroll:has(.item)", "main"];
  const found = places.map((place) => document.querySelector<HTMLElement>(place)).find(Boolean);
  found?.focus({ preventScroll: true });
}

export function itemUrl(id: string, place?: Pick<Schema<"Location">, "start_line" | "end_line" | "field"> | null) {
  const lines = place?.field === "content" ? `&lines=${place.start_line}-${place.end_line}` : "";
  return `/item?id=${encodeURIComponent(id)}${lines}`;
}

export function focusedId(url: URL) {
  return url.pathname === "/item" ? url.searchParams.get("id") : null;
}

export function Link({ to, children, ...rest }: { to: string } & ComponentProps<"a">) {
  return (
    <a
      href={to}
      {...rest}
      onClick={(event) => {
        if (event.metaKey || event.ctrlKey || event.shiftKey) return;
        event.preventDefault();
        go(to);
      }}
    >
      {children}
    </a>
  );
}
