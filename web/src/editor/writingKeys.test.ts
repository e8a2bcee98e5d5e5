import type { EditorView } from "@codemirror/view";
import { expect, test } from "vitest";
import { lastBacktickTyped } from "./codeFences";
import { toggleBold, toggleItalic } from "./emphasis";
import { nestItems, unnestItems } from "./listNesting";
import { selectNextCell, selectPreviousCell } from "./tableCells";
import { toggleSelectedTasks } from "./tasks";
import { after } from "./testViews";

test.each([
  ["- a\n- b‸\n  ```py\n  >>> f()\n  ```", "- a\n  - b‸\n    ```py\n    >>> f()\n    ```"],
  ["- a\n- b‸\n  > quoted", "- a\n  - b‸\n    > quoted"],
  ["- a\n- b‸\n  ```make\n  all:\n  \tcc\n  ```", "- a\n  - b‸\n    ```make\n    all:\n    \tcc\n    ```"],
  ["> - a\n> - b‸\n>   > quoted", "> - a\n>   - b‸\n>     > quoted"],
  ["1. a\n2. b‸\n   - c\n3. d", "1. a\n   1. b‸\n      - c\n2. d"],
])("Tab and Shift Tab move all of an item in %j, and change nothing in it", (outer, nested) => {
  expect(after(nestItems, outer)).toBe(nested);
  expect(after(unnestItems, nested)).toBe(outer);
});

test("an item under one that moves stays under it when it is indented by a tab", () => {
  expect(after(nestItems, "- a\n- b‸\n\t- c")).toBe("- a\n  - b‸\n      - c");
});

test.each([
  ["wo‸rd", "**wo‸rd**"],
  ["**wo‸rd**", "wo‸rd"],
  ["**word‸**", "**word**‸"],
  ["**word ‸**", "**word** ‸"],
  ["a ‸", "a **‸**"],
  ["a **‸**", "a ‸"],
  ["```\nfo‸o\n```", "```\nfo‸o\n```"],
  ["`fo‸o` and $x$", "`fo‸o` and $x$"],
])("Ctrl B makes %j into %j", (before, expected) => {
  expect(after(toggleBold, before)).toBe(expected);
});

test.each([
  ["*‸*bold** x", "*‸*bold** x"],
  ["**bold*‸* x", "**bold*‸* x"],
  ["a **‸**", "a ***‸***"],
  ["a *‸*", "a ‸"],
])("Ctrl I makes %j into %j", (before, expected) => {
  expect(after(toggleItalic, before)).toBe(expected);
});

test.each([
  ["Sow‸", "- [ ] Sow‸"],
  ["> 1. Sow‸", "> 1. [ ] Sow‸"],
  ["- - [ ] Sow‸", "- - [x] Sow‸"],
  ["```\n- [ ] code‸\n```", "```\n- [ ] code‸\n```"],
  ["---\nkey: value‸\n---", "---\nkey: value‸\n---"],
])("Ctrl Enter makes %j into %j", (before, expected) => {
  expect(after(toggleSelectedTasks, before)).toBe(expected);
});

function typeBacktick(view: EditorView): boolean {
  view.dispatch(lastBacktickTyped(view.state, view.state.selection.main.head) ?? view.state.replaceSelection("`"));
  return true;
}

test.each([
  ["``‸", "```‸\n```"],
  ["- a\n  ``‸", "- a\n  ```‸\n  ```"],
  ["``‸\nf()", "```‸\nf()"],
  ["```python\nif x:\n  y\n  ``‸\n```", "```python\nif x:\n  y\n```‸"],
  ["```python\nif x:\n    y\n    ``‸", "```python\nif x:\n    y\n```‸"],
  ["````md\n``‸\n````", "````md\n```‸\n````"],
])("a third backtick makes %j into %j", (before, expected) => {
  expect(after(typeBacktick, before)).toBe(expected);
});

test.each([
  ["| a‸ | [[b\\|c]] |\n|-|-|", "| a | [[b\\|c]]‸ |\n|-|-|"],
  ["> | a | b‸ |\n> |-|-|\n> |  | d |", "> | a | b |\n> |-|-|\n> | ‸ | d |"],
])("Tab and Shift Tab move between the cells of %j", (first, second) => {
  expect(after(selectNextCell, first)).toBe(second);
  expect(after(selectPreviousCell, second)).toBe(first);
});
