import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { classHighlighter, highlightTree } from "@lezer/highlight";
import { expect, test } from "vitest";
import { frontMatterOf } from "../markdown/frontMatter";
import { definitionsFor } from "./references";
import { fullyParsed, stateOf } from "./testViews";

function withEnding(state: EditorState, insert: string): EditorState {
  return fullyParsed(state.update({ changes: { from: state.doc.length, insert } }).state);
}

test.each([
  ["---\nflour: rye\n---\nText", true],
  ["---\n\nkanban-plugin: board\n\n---", true],
  ["---\ntitle: one\nstray words\n---", true],
  ['+++\ntitle = "Rye"\n\n[extra]\n+++', true],
  ["---\n---", true],
  ["---\nA plain sentence.\n\nMore.\n---", false],
  ["---\nflour: rye\n\nThe note goes on.\n\n---", false],
])("the reader and the editor agree on whether %j has front matter", (text, expected) => {
  expect(frontMatterOf(text) !== "").toBe(expected);
  expect(syntaxTree(stateOf(text)).topNode.firstChild?.name === "FrontMatter").toBe(expected);
});

test.each([
  ["$$", "MathsBlock", "$$"],
  ["%%", "NoteComment", "%%"],
  ["<!--", "NoteComment", "-->"],
  ["---", "FrontMatter", "---"],
])("what %j opens is known as soon as it is closed", (opening, node, closing) => {
  let state = stateOf(`${opening}\n${"a: b\n\n".repeat(200)}`);
  expect(String(syntaxTree(state))).not.toContain(node);
  for (const character of closing) state = withEnding(state, character);
  expect(String(syntaxTree(state))).toContain(node);
});

test.each([
  ["quotes", `${">".repeat(5000)} deep`],
  ["lists", `${"- ".repeat(5000)}deep`],
  ["emphasis", `${"*".repeat(10_000)}deep${"*".repeat(10_000)}`],
  ["emphasis around words", `${"*a ".repeat(5000)}deep${" a*".repeat(5000)}`],
  ["pictures that are still parsed", `${"![".repeat(1000)}deep${"](a)".repeat(1000)}`],
  ["pictures", `${"![".repeat(5000)}deep${"](a)".repeat(5000)}`],
])("deeply nested %s can be edited and highlighted", (_name, text) => {
  const tree = syntaxTree(withEnding(stateOf(text), "\n\n# Heading"));
  const classes: string[] = [];
  highlightTree(tree, classHighlighter, (_from, _to, names) => classes.push(names));
  expect(classes.at(-1)).toBe("tok-heading");
});

test("a piece of a note is given the addresses that it refers to", () => {
  const state = withEnding(stateOf("[other]: other.md\n\n[The Mill]: <the mill"), ".md>");
  expect(definitionsFor(state, "| [flour][the mill] |")).toBe("\n\n[the mill]: <the mill.md>");
});
