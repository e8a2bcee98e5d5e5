/** Reading the params that are typed for a flow's run. */

/** Matches one `key=value`, directly after the one before. A value without quotes runs up to the next key. */
const PARAM = /([^\s=]+)=("(?:[^"\\]|\\.)*"|'[^']*'|.*?)(?:\s+(?=[^\s=]+=)|$)/gy;

/** Return the params in a text such as `query="rye flour" limit=3`, or null if it has words but starts with no key. */
export function parseParams(text: string): Record<string, unknown> | null {
  const trimmed = text.trim();
  const params = new Map<string, unknown>();
  for (const match of trimmed.matchAll(PARAM)) {
    const key = match[1] ?? "";
    const value = match[2] ?? "";
    params.set(key, parseValue(value));
  }
  if (trimmed && params.size === 0) return null;
  return Object.fromEntries(params);
}

/** Return a value that is written as JSON, or else the text itself, without any single quotes around it. */
function parseValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text.replace(/^'(.*)'$/, "$1");
  }
}
