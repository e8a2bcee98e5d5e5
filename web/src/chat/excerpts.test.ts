import { expect, test } from "vitest";
import { withQuotedExcerpts } from "./excerpts";

test("each excerpt is quoted below its source", () => {
  const answer = "[1] Rye\n\nIt ferments fast.\n\n[2] Bake it hot.\n\n[1] [[rye|Rye]]\n\n[2] [[oven|Oven]]";
  const quoted = "[[rye|Rye]]\n\n> Rye\n>\n> It ferments fast.\n\n[[oven|Oven]]\n\n> Bake it hot.";
  expect(withQuotedExcerpts(answer, 2)).toBe(quoted);
});

test.each([
  ["Nothing was found.", 0],
  ["[1] Bake it hot.\n\n[1] [[oven|Oven]]", 2],
])("%j stays as it is with %i citations", (answer, count) => {
  expect(withQuotedExcerpts(answer, count)).toBe(answer);
});
