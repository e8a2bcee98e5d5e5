import { diffLines } from "diff";
import { useMemo } from "react";

export function Diff({ before, after }: { before: string; after: string }) {
  const changes = useMemo(() => {
    const [old, now] = [`${before}\n`, `${after}\n`];
    const whole = [
      { value: old, removed: true, added: false },
      { value: now, removed: false, added: true },
    ];
    return (diffLines(old, now, { timeout: 500 }) ?? whole).map((change, place) => ({ ...change, place }));
  }, [before, after]);
  return (
    <pre className="diff">
      {changes.map(({ value, added, removed, place }) =>
        added ? (
          <ins key={place}>{value}</ins>
        ) : removed ? (
          <del key={place}>{value}</del>
        ) : (
          <span key={place}>{value}</span>
        ),
      )}
    </pre>
  );
}
