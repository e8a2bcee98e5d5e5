import { expect, test } from "vitest";
import { pastedToken } from "./tokens";

test.each([
  ["lw_abc", "lw_abc"],
  [" \u201clw_abc\u201d\u200b\n", "lw_abc"],
  ["`lw_abc`", "lw_abc"],
  ["<http://127.0.0.1:7410/#token=lw_a-b_c>", "lw_a-b_c"],
  ["http://127.0.0.1:7410/#token=lw_abc%E2%80%9D", "lw_abc"],
  ["\u201c\u201d", ""],
])("the token in %j is %j", (pasted, token) => {
  expect(pastedToken(pasted)).toBe(token);
});
