import { expect, test } from "vitest";
import { replaced, smallReplacements } from "./differences";

test("only the characters that differ are replaced", () => {
  expect(smallReplacements("Rye is sour.\nOats are sweet.", "Rye was sour.\nOats are sweeter.")).toEqual([
    { from: 4, to: 5, insert: "wa" },
    { from: 27, to: 27, insert: "er" },
  ]);
});

test.each([" ", "\n"])("a rewrite of many pieces that are joined by %j is one replacement", (separator) => {
  const before = `Start\n${`rye${separator}oats${separator}`.repeat(4000)}and the end`;
  const after = `Start\n${`spelt${separator}rye${separator}rye${separator}`.repeat(3000)}and the end`;
  const replacements = smallReplacements(before, after);
  expect(replacements).toHaveLength(1);
  expect(replacements.reduce(replaced, before)).toBe(after);
});
