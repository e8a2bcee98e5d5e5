/**
 * A page's list of entries, which the keyboard moves through and acts on.
 *
 * An entry is an element with `data-entry` and a `tabIndex`. A control names its key in `aria-keyshortcuts`.
 */

import { type FocusEvent, type ReactNode, useEffect, useRef } from "react";

const PAGE = "main .scroll";
const ENTRY = "[data-entry]";
const TEXT_ENTRY = "form, input:not([type=checkbox]), textarea, select, [contenteditable]";
const STEPS: Record<string, number> = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 };
const COMMON_HINTS = { "j k": "move", f: "search" };

/** The entry that last had the focus, and its position then. */
type LastEntry = { element: HTMLElement; position: number };

/** The record whose entry is to take the focus, or "". */
let awaitedId = "";

type EntryListProps = {
  /** What each of the page's own keys does. */
  hints: Record<string, string>;
  children: ReactNode;
};

/** The entries of a page, above a line that names their keys. */
export function EntryList({ hints, children }: EntryListProps) {
  const last = useRef<LastEntry | null>(null);

  useEffect(() => {
    const listener = (event: KeyboardEvent) => handleKeyDown(event, last.current);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  useEffect(focusAwaitedEntry);

  function rememberEntry(event: FocusEvent) {
    const element = event.target.closest<HTMLElement>(ENTRY);
    if (element) last.current = { element, position: allEntries().indexOf(element) };
  }

  return (
    <>
      <div className="entries" onFocusCapture={rememberEntry}>
        {children}
      </div>
      <p className="key-hints page-keys">
        {Object.entries({ ...COMMON_HINTS, ...hints }).map(([key, deed]) => (
          <small key={key}>
            <kbd>{key}</kbd> {deed}
          </small>
        ))}
      </p>
    </>
  );
}

/** Give the focus to the entry of a record. Until the list has that entry, the page holds the focus for it. */
export function focusEntry(id: string) {
  awaitedId = id;
  document.querySelector<HTMLElement>(PAGE)?.focus({ preventScroll: true });
  focusAwaitedEntry();
}

/** Hand the focus on to the entry that it was meant for, unless the user has put it elsewhere. */
function focusAwaitedEntry() {
  if (!document.activeElement?.matches(PAGE)) awaitedId = "";
  const entry = allEntries().find((each) => each.dataset.entry === awaitedId);
  if (!entry) return;
  awaitedId = "";
  moveTo(entry);
}

/** Move through the entries, or press the control that a key names. A held key moves on, but acts only once. */
function handleKeyDown(event: KeyboardEvent, last: LastEntry | null) {
  const target = event.target as HTMLElement;
  const isOnPage = target === document.body || target.closest("main, .rail") !== null;
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (!isOnPage || hasModifier || event.defaultPrevented || event.isComposing || target.closest("dialog")) return;

  if (target.matches("[type=search]") && (event.key === "ArrowDown" || event.key === "Enter")) {
    event.preventDefault();
    moveTo(allEntries()[0]);
    return;
  }
  if (target.closest(TEXT_ENTRY)) return;

  const entry = target.closest<HTMLElement>(ENTRY);
  const next = entryAfterKey(event.key, entry, last);
  if (next) {
    event.preventDefault();
    moveTo(next);
    return;
  }
  if (event.key !== "Enter" || target === entry) pressControl(event, controlForKey(event.key, entry));
}

/** Press a control for a key, or put the cursor in it. What is typed while a form still loads is meant for the form. */
function pressControl(event: KeyboardEvent, control: HTMLElement | null) {
  if (!control || document.querySelector(":is([data-entry], .rule, .loose) > .loading")) return;
  event.preventDefault();
  if (event.repeat) return;
  const fold = control.closest("details");
  if (fold && !control.matches("summary")) fold.open = true;
  if (control.matches(TEXT_ENTRY)) {
    control.focus();
  } else {
    control.click();
  }
}

/**
 * Return the entry to which a key moves, if it moves.
 *
 * When an entry leaves the list, no other takes the focus, so a repeated key never acts on the next one.
 * Moving then goes on from the place that it left.
 */
function entryAfterKey(key: string, entry: HTMLElement | null, last: LastEntry | null): HTMLElement | undefined {
  const entries = allEntries();
  if (entry && key === "Home") return entries[0];
  if (entry && key === "End") return entries.at(-1);
  const step = STEPS[key];
  if (!step) return undefined;

  let position = 0;
  const from = entry ?? last?.element;
  if (from?.isConnected) {
    position = entries.indexOf(from) + step;
  } else if (last) {
    position = step > 0 ? last.position : last.position - 1;
  }
  return entries[Math.max(0, Math.min(position, entries.length - 1))];
}

/** Return the control that a key presses: the entry's own, one that its card's entries share, or one of the page's. */
function controlForKey(key: string, entry: HTMLElement | null): HTMLElement | null {
  const selector = `[aria-keyshortcuts="${CSS.escape(key)}"]`;
  const own = entry?.querySelector<HTMLElement>(selector);
  const shared = entry?.closest(".card")?.querySelector<HTMLElement>(`:scope > footer ${selector}`);
  return own ?? shared ?? document.querySelector<HTMLElement>(`.page > header ${selector}`);
}

/** Give an entry the focus, and scroll no further than it takes to show it. */
function moveTo(entry: HTMLElement | undefined) {
  entry?.focus({ preventScroll: true });
  entry?.scrollIntoView({ block: "nearest" });
}

/** Return the page's entries, from the top. */
function allEntries(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(`.entries ${ENTRY}`)];
}
