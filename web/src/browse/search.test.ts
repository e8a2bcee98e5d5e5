import { expect, test, vi } from "vitest";
import { fetchPage } from "./search";

const FOUND = [
  { id: "guess", title: "Kevin Kelly", excerpt: "Books" },
  { id: "shrine", title: "Fushimi Inari", excerpt: "A shrine in Kyoto" },
];

vi.mock("../navigation/cursor", () => ({}));
vi.mock("../navigation/movingOn", () => ({}));
vi.mock("../api/client", () => ({
  callOperation: async (name: string) => ({ results: name === "find" ? FOUND : [], count: 2 }),
}));

test.each([
  ["kyo", ["shrine", "guess"]],
  ["shrine in kyoto", ["guess", "shrine"]],
])("only for a single word do the hits that show it come first: %s", async (query, expected) => {
  const { hits } = await fetchPage({ query, filters: {} }, 0);
  expect(hits.map((hit) => hit.id)).toEqual(expected);
});
