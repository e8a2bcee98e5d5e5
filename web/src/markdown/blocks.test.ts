import { expect, test } from "vitest";
import { readTarget } from "../navigation/linkTarget";
import { headingsOf, linesOfAnchor } from "./anchors";
import { divide } from "./blocks";
import { parser } from "./parser";
import { withTaskToggled } from "./syntax/tasks";

test("a labelled link keeps its cell in a table within a callout", () => {
  const { blocks, env } = divide("> [!tip]\n> | a | b |\n> |-|-|\n> | [[A|label]] | last |", true, true);
  expect(parser.render(blocks[0]?.source ?? "", env)).toMatch(/>label<\/a><\/td>\n<td>last</);
});

test("a long list that is numbered 1, 1, 1 counts on where it is divided", () => {
  const { blocks } = divide("1. Knead\n".repeat(1000), true, true);
  expect(blocks.length).toBeGreaterThan(1);
  for (const block of blocks.slice(1)) expect(block.firstNumber).toBe(block.lines.first);
});

test.each([-1, 0, 2, 9])("ticking line %i, which has no task, changes nothing", (line) => {
  expect(withTaskToggled("- [ ] Sow\nkeep me\nlast", line)).toBe("- [ ] Sow\nkeep me\nlast");
});

test("no two headings have one anchor", () => {
  const anchors = headingsOf("# Care\n# Care\n# Care-1\n# Care").map((heading) => heading.anchor);
  expect(anchors).toEqual(["Care", "Care-1", "Care-1-1", "Care-2"]);
});

test.each([
  ["Pros | cons", "Pros cons"],
  ["list[0] is first", "list 0 is first"],
  ["L1", "L1"],
  ["C# notes", "C# notes"],
])("the heading %j is found by the anchor %j", (name, anchor) => {
  const { place } = readTarget(`Note#${anchor}`);
  expect(linesOfAnchor(`# Pros\n\n# ${name}`, place?.anchor ?? "")).toEqual({ first: 3, last: 3 });
});

test("an anchor that no heading has may name lines", () => {
  expect(linesOfAnchor("# Pros", "L10-L20")).toEqual({ first: 10, last: 20 });
});
