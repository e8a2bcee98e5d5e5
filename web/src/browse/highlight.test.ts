import { expect, test } from "vitest";
import { hasAllWords } from "./highlight";

test.each([
  ["Kevin Kelly", "kevin kel", true],
  ["Ripening", "when does it ripen", true],
  ["Kevin Kelly", "kevin books", false],
  ["Kevin Kelly", "elly", false],
  ["The end", "the", false],
  ["Kevin Kelly", "", false],
])("whether “%s” has all the words of “%s”", (text, query, expected) => {
  expect(hasAllWords(text, query)).toBe(expected);
});
