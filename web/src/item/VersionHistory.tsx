/** An item's earlier versions. */

import { useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { cachedItem, useItem } from "../api/cache";
import { callOperation } from "../api/client";
import type { Item, Schema } from "../api/types";
import { tryOperation } from "../api/write";
import { Button } from "../components/Button";
import { Diff } from "../components/Diff";
import { EmptyState } from "../components/EmptyState";
import { SegmentedControl } from "../components/SegmentedControl";
import { WhenLoaded } from "../components/WhenLoaded";
import { groupByDay } from "../format/days";
import { isCodeType } from "../markdown/languages";
import { Markdown } from "../markdown/Markdown";
import { notify } from "../state/notices";
import { saveBeforeWork } from "./drafts";
import { mayTypeIn } from "./permissions";
import { isReadOnly } from "./status";

type Version = Schema<"VersionEntry">;

const PAGE_SIZE = 50;
const FORMS = { next: "Next edit", since: "All since", text: "Text" };

type VersionHistoryProps = { item: Item };

/** A list of an item's earlier versions, beside the one that is chosen. The newest is chosen first. */
export function VersionHistory({ item }: VersionHistoryProps) {
  const query = useInfiniteQuery({
    queryKey: ["list_versions", "pages", item.id],
    queryFn: ({ pageParam }) => callOperation("list_versions", { id: item.id, limit: PAGE_SIZE, offset: pageParam }),
    initialPageParam: 0,
    getNextPageParam: (page) => (page.count === PAGE_SIZE ? page.versions.at(-1)?.offset : undefined),
  });
  const [chosenNumber, setChosenNumber] = useState<number>();
  const versions = query.data?.pages.flatMap((page) => page.versions) ?? [];
  const chosen = versions.find((entry) => entry.version === chosenNumber) ?? versions[0];

  function renderHistory() {
    if (!chosen) return <EmptyState title="No earlier versions">Each spell of editing keeps one here.</EmptyState>;
    return (
      <div className="history">
        <div className="history-list">
          <VersionList versions={versions} chosen={chosen} onChoose={setChosenNumber} />
          {query.hasNextPage && (
            <Button className="quiet" onClick={() => query.fetchNextPage()}>
              Show older
            </Button>
          )}
        </div>
        <ChosenVersion item={item} version={chosen} successor={versions[versions.indexOf(chosen) - 1]} />
      </div>
    );
  }

  return <WhenLoaded query={query}>{renderHistory}</WhenLoaded>;
}

type VersionListProps = { versions: Version[]; chosen: Version; onChoose: (version: number) => void };

/** The versions under their days. They are radio buttons, so the arrow keys move through them. */
function VersionList({ versions, chosen, onChoose }: VersionListProps) {
  const days = groupByDay(versions, (version) => version.updated);
  return (
    <div role="radiogroup" aria-label="Version">
      {Array.from(days, ([day, ofDay]) => (
        <div key={day}>
          <p className="day">{day}</p>
          {ofDay.map(({ version, updated, author }) => (
            <label key={version}>
              <input
                type="radio"
                name="version"
                checked={version === chosen.version}
                onChange={() => onChoose(version)}
              />
              <time dateTime={updated}>{new Date(updated).toLocaleTimeString(undefined, { timeStyle: "short" })}</time>
              <span className="faint clip">{author}</span>
            </label>
          ))}
        </div>
      ))}
    </div>
  );
}

type ChosenVersionProps = {
  item: Item;
  version: Version;
  /** The version that followed it, unless that is the present one. */
  successor?: Version;
};

/** An earlier version's text, or how the next edit or all of them have changed it. */
function ChosenVersion({ item, version, successor }: ChosenVersionProps) {
  const [form, setForm] = useState<keyof typeof FORMS>("next");
  const earlier = useVersion(version);
  const comparedVersion = form === "next" ? successor : undefined;
  const compared = useVersion(comparedVersion);
  const later = comparedVersion ? compared : item;

  function renderVersion() {
    if (!earlier || !later) return <p className="loading">Loading…</p>;
    if (form === "text") return <VersionText earlier={earlier} itemId={item.id} />;
    if (wholeText(earlier) === wholeText(later)) return <p className="faint">The title and the text are the same.</p>;
    return (
      <>
        <p className="faint">Green was added after this version, and red removed.</p>
        <Diff key={version.version} before={wholeText(earlier)} after={wholeText(later)} />
      </>
    );
  }

  return (
    <div className="stack">
      <div className="row wrap">
        <SegmentedControl label="Show" value={form} options={FORMS} onChange={setForm} />
        <span className="grow" />
        {mayTypeIn(item) && <RestoreButton item={item} earlier={earlier} />}
      </div>
      {renderVersion()}
    </div>
  );
}

/** Read an earlier version. Its id counts back from the present, so a cached reply may be of another version. */
function useVersion(version: Version | undefined): Item | undefined {
  const { item } = useItem(version?.id ?? null);
  return item?.version === version?.version ? item : undefined;
}

type VersionTextProps = { earlier: Item; itemId: string };

/** An earlier version's title, content and notes. */
function VersionText({ earlier, itemId }: VersionTextProps) {
  if (isCodeType(earlier.content_type)) return <pre className="diff">{wholeText(earlier)}</pre>;
  return (
    <>
      {earlier.title && <h2>{earlier.title}</h2>}
      <Markdown text={earlier.content} itemId={itemId} />
      {earlier.notes && <h2>Your notes</h2>}
      {earlier.notes && <Markdown text={earlier.notes} itemId={itemId} />}
    </>
  );
}

type RestoreButtonProps = { item: Item; earlier?: Item };

/** A button that saves an earlier version as the newest. Of a read-only item, it restores only the notes. */
function RestoreButton({ item, earlier }: RestoreButtonProps) {
  const notesOnly = isReadOnly(item);
  const hasNothingToRestore = !earlier || (notesOnly && earlier.notes === item.notes);

  async function restore() {
    if (!earlier) return;
    if (!(await saveBeforeWork(item.id))) return;
    const present = cachedItem(item.id) ?? item; // that save may have raised the version
    const { title, content, notes } = earlier;
    const texts = notesOnly ? { notes } : { title, content, notes };
    const restored = await tryOperation("put", { id: item.id, ...texts, if_version: present.version });
    if (!restored) return;
    const isSame = restored.status === "unchanged";
    notify(isSame ? "It has this text already." : "Restored. The text that it replaced is in the history.");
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
