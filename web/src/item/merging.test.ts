import { describe, expect, test } from "vitest";
import { baseAfterMerge, mergeCode, mergeText, mergeTitle } from "./merging";

const CONNECTIONS = "\n## Connections\n\n- [[Rye]] is sour";

/** Return what becomes of a text when a little is typed or deleted at each place in it. */
function smallEditsOf(text: string): string[] {
  const edits = new Set<string>();
  for (let offset = 0; offset <= text.length; offset += 1) {
    for (const insert of ["", "x", " y", "\n", "w\n"]) {
      for (const removed of [0, 2]) {
        edits.add(text.slice(0, offset) + insert + text.slice(offset + removed));
      }
    }
  }
  return [...edits];
}

describe("a note", () => {
  test.each([
    ["The quick fox in Rome", "The slow fox in Rome", "The quick fox in Oslo", "The slow fox in Oslo"],
    ["a\nb", "x\nb", "a\ny", "x\ny"],
    ["a\nb\nc", "b\nc", "a\nx\nc", "x\nc"],
    ["a b", "a x", "a x", "a x"],
    ["a\nb", "a\nx\nb", "a\ny\nb", "a\nx\ny\nb"],
    ["the cat sat\n", "so the cat sat\n", "the dog ran\nthe cat sat\n", "the dog ran\nso the cat sat\n"],
    ["a", "a\nmine", "a and theirs", "a and theirs\nmine"],
    ["a", "a\nmine", "a\ntheirs", "a\nmine\ntheirs"],
    ["", "mine", "theirs", "mine\ntheirs"],
    ["Feed it da", "Feed it day by", "Feed it day by\nTheirs", "Feed it day by\nTheirs"],
    ["今天下雨了", "明天下雨了", "今天下雪了", "明天下雪了"],
  ])("%j, changed to %j and to %j, is merged", (base, mine, theirs, text) => {
    expect(mergeText({ base, mine, theirs })).toEqual({ text, overlaps: [] });
  });

  test.each([
    ["Feed it da", "Feed it day by", "Feed it day by\n"],
    ["Feed it da", "Feed", "Feed\n"],
    ["Feed it ", "Feed it daily", "Feed it daily\n"],
    ["Feed it.", "Feed it.\n\nThen ba", "Feed it.\n\nThen ba\n"],
    ["Feed it.\n", "Feed it.\nThen ba", "Feed it.\nThen ba\n"],
    ["Feed it.\n", "Feed it. Then", "Feed it. Then\n"],
    ["Feed it.\n\n", "Feed it.\n\nThen ba", "Feed it.\n\nThen ba\n"],
  ])("typing from %j to %j goes on above what is appended", (base, mine, start) => {
    const theirs = base.endsWith("\n") ? base + CONNECTIONS : `${base}\n${CONNECTIONS}`;
    expect(mergeText({ base, mine, theirs })).toEqual({ text: start + CONNECTIONS, overlaps: [] });
  });

  test.each([
    ["limit: 3", "limit: 3.5", "limit: 4", "3.5", "4"],
    ["price 10", "price 10,000", "price 20", "10,000", "20"],
    ["on 2024-01-15", "on 2025-01-15", "on 2024-01-20", "2025-01-15", "2024-01-20"],
    ["We will ship", "We will not ship", "We cannot ship", "will not ", "cannot "],
    ["Meet on ", "Meet on Monday", "Meet on Tuesday", "Monday", "Tuesday"],
    ["limit:", "limit: 3", "limit: 5", " 3", " 5"],
    ["Start", "Start hello", "Start hel", " hello", " hel"],
    ["", "hello world", "hello wo", "hello world", "hello wo"],
    ["a\nb c d\ne", "a\nb x d\ne", "a\ne", "b x d\n", ""],
    ["A\nB\nC\n", "B\nA\nC\n", "B\nC\nA\n", "B\nA\nC\n", "B\nC\nA\n"],
  ])("%j, changed to %j and to %j, asks", (base, mine, theirs, myWords, theirWords) => {
    const merge = mergeText({ base, mine, theirs });
    expect(merge).toMatchObject({ text: mine, overlaps: [{ mine: myWords, theirs: theirWords }] });
    expect(baseAfterMerge(theirs, merge.overlaps)).toBe(base);
  });

  test("has no word that neither side wrote, whatever two small edits are made", () => {
    const base = "a b\nc\n\nd.e f\n";
    const edits = smallEditsOf(base);
    const inventions = [];
    for (const mine of edits) {
      for (const theirs of edits) {
        const written = ["", ...`${mine} ${theirs}`.split(/\s/)];
        const { text } = mergeText({ base, mine, theirs });
        if (text.split(/\s/).some((word) => !written.includes(word))) inventions.push({ mine, theirs, text });
      }
    }
    expect(inventions.slice(0, 5)).toEqual([]);
  }, 60_000);
});

test("a title is merged by words, or asked about whole", () => {
  expect(mergeTitle({ base: "Plan of May", mine: "Aim of May", theirs: "Plan of June" }).text).toBe("Aim of June");
  const sides = { base: "Plan", mine: "Plan A", theirs: "Plan B" };
  expect(mergeTitle(sides).overlaps).toMatchObject([sides]);
});

test.each([
  ["a: 1\nb: 2\n", "a: 3\nb: 2\n", "a: 1\nb: 4\n", "a: 3\nb: 4\n"],
  ["{a: 1, b: 2}\n", "{a: 3, b: 2}\n", "{a: 1, b: 4}\n", null],
  ["- do: find\n", "- do: find\n  when: a\n", "- do: find\n  when: b\n", null],
])("the code %j, changed to %j and to %j, gives %j", (base, mine, theirs, text) => {
  expect(mergeCode({ base, mine, theirs })).toBe(text);
});
