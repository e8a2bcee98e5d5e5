/** Random ids, for new notes and browser tabs. */

/** Return eight random hex digits. `crypto.randomUUID` is absent from a team's page that is served without TLS. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(4));
  const digitPairs = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0"));
  return digitPairs.join("");
}
