import { syntaxTree } from "@codemirror/language";
import { expect, test } from "vitest";
import cases from "../../../tests/text/link_cases.json";
import { addressOfLink } from "../editor/references";
import { stateOf } from "../editor/testViews";
import { targetOfAddress, wantedName } from "../navigation/linkTarget";
import { divide } from "./blocks";
import { parser } from "./parser";
import { readWikiLink } from "./syntax/wikiLinks";

function readerTargets(text: string): string[] {
  const { blocks, env } = divide(text, true, true);
  const words = blocks.flatMap((block) => parser.parse(block.source, env)).flatMap((token) => token.children ?? []);
  return words.map((token) => {
    const name = token.attrGet("data-target") ?? token.attrGet("data-embed");
    return name ? String(name) : targetOfAddress(String(token.attrGet("href") ?? token.attrGet("src") ?? ""));
  });
}

function editorTargets(text: string): string[] {
  const state = stateOf(text);
  const targets: string[] = [];
  syntaxTree(state).iterate({
    enter({ name, from, to, node }) {
      if (name === "WikiLink") targets.push(readWikiLink(state.sliceDoc(from, to)).target);
      const address = name === "Link" || name === "Image" ? addressOfLink(state, node) : undefined;
      if (address) targets.push(targetOfAddress(address.replace(/^<|>$/g, "")));
    },
  });
  return targets;
}

// The server is held to the same cases, in tests/text/test_links.py.
test.each(cases)("$name", ({ text, links }) => {
  expect(readerTargets(text).map(wantedName).filter(Boolean), "in the reader").toEqual(links);
  expect(editorTargets(text).map(wantedName).filter(Boolean), "in the editor").toEqual(links);
});
