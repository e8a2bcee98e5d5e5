import { expect, test } from "vitest";
import type { Hit } from "../api/types";
import { plainText } from "./plainText";
import { plainExcerpt } from "./text";

test.each(["f(**kwargs)", "**kwargs", "a ~~ b", "$HOME/$USER", "a == b, c ==d", "2**8", "a**b** c"])(
  "%j has no marks",
  (text) => {
    expect(plainText(text)).toBe(text);
  },
);

test.each([
  ["**bold**, ~~struck~~, ==marked== and ***both***", "bold, struck, marked and both"],
  ["…the start** and **the end…", "…the start and the end…"],
  ["> [!my tip|wide]- Wait", "Wait"],
  ["a claim[^1] $\\int_0^1 \\frac{\\pi}{2}$", "a claim ∫_0^1 π/2"],
])("%j reads as %j", (markdown, text) => {
  expect(plainText(markdown)).toBe(text);
});

test("an excerpt has a diagram's source only if the words that are sought are in it", () => {
  const hit = { content_type: "text/markdown", excerpt: "Steps ```mermaid flowchart LR Feed --> Mix ``` Bake" } as Hit;
  expect(plainExcerpt(hit, /bake/gi)).toBe("Steps Bake");
  expect(plainExcerpt(hit, /feed/gi)).toBe("Steps flowchart LR Feed --> Mix Bake");
});
