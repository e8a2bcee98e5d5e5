/** An item's earlier versions. */

import { useState } from "react";
import { useItem, useOperation } from "../api/cache";
import type { Item } from "../api/types";
import { tryOperation } from "../api/write";
import { Button } from "../components/Button";
import { Diff } from "../components/Diff";
import { EmptyState } from "../components/EmptyState";
import { WhenLoaded } from "../components/WhenLoaded";
import { formatTime } from "../format/numbers";
import { notify } from "../state/notices";
import { isReadOnly } from "./status";

type VersionHistoryProps = { item: Item };

/**
 * A menu of an item's earlier versions, and how the chosen one differs from the present.
 *
 * The newest is chosen first.
 */
export function VersionHistory({ item }: VersionHistoryProps) {
  const query = useOperation("list_versions", { id: item.id, limit: 200 });
  const [chosenNumber, setChosenNumber] = useState<number>();
  const versions = query.data?.versions ?? [];
  const chosen = versions.find((entry) => entry.version === chosenNumber) ?? versions[0];
  const { item: earlier } = useItem(chosen?.id ?? null);

  function renderHistory() {
    if (!chosen)
      return <EmptyState title="No earlier versions">Each edit of its title or text keeps one here.</EmptyState>;
    return (
      <div className="stack">
        <div className="row">
          <select
            aria-label="Version"
            value={chosen.version}
            onChange={(event) => setChosenNumber(Number(event.target.value))}
          >
            {versions.map(({ version, updated, author }) => (
              <option key={version} value={version}>
                Version {version} · {formatTime(updated)} · {author}
              </option>
            ))}
          </select>
          <RestoreButton item={item} earlier={earlier} />
          <span className="faint">Green has been added since, and red removed.</span>
        </div>
        {earlier && <Diff before={wholeText(earlier)} after={wholeText(item)} />}
      </div>
    );
  }

  return <WhenLoaded query={query}>{renderHistory}</WhenLoaded>;
}

type RestoreButtonProps = { item: Item; earlier?: Item };

/** A button that saves an earlier version as the newest. Of a read-only item, it restores only the notes. */
function RestoreButton({ item, earlier }: RestoreButtonProps) {
  const notesOnly = isReadOnly(item);
  const hasNothingToRestore = !earlier || (notesOnly && earlier.notes === item.notes);

  async function restore() {
    if (!earlier) return;
    const { title, content, notes } = earlier;
    const texts = notesOnly ? { notes } : { title, content, notes };
    const restored = await tryOperation("put", { id: item.id, ...texts, if_version: item.version });
    if (restored) notify("Restored, as a new version.");
  }

  return (
    <Button disabled={hasNothingToRestore} onClick={restore}>
      {notesOnly ? "Restore its notes" : "Restore"}
    </Button>
  );
}

/** Return an item's title, content and notes as one text. */
function wholeText(item: Item): string {
  return [item.title, item.content, item.notes].filter(Boolean).join("\n\n");
}
