/** Showing and editing an item's metadata. */

import { useState } from "react";
import type { Item } from "../api/types";
import { tryOperation } from "../api/write";
import { Button } from "../components/Button";
import { notifyError } from "../state/notices";
import { mayAnnotateItem } from "./status";

type ItemProps = { item: Item };

/** An item's metadata. It is folded at first, as most of it repeats the item's properties or its toolbar. */
export function MetadataSection({ item }: ItemProps) {
  return (
    <details className="section metadata">
      <summary>Metadata</summary>
      <EditableMetadata item={item} />
    </details>
  );
}

/** An item's metadata as a list, which a button turns into JSON that can be changed. */
function EditableMetadata({ item }: ItemProps) {
  const [json, setJson] = useState<string | null>(null);

  async function save() {
    let metadata: Item["metadata"];
    try {
      metadata = JSON.parse(json || "{}");
    } catch {
      notifyError('That is not JSON. Write an object such as {"shelf": 2}.');
      return;
    }
    const saved = await tryOperation("put", { id: item.id, metadata });
    if (saved) setJson(null);
  }

  if (json === null) {
    return (
      <>
        <MetadataList item={item} />
        {mayAnnotateItem(item) && (
          <Button onClick={() => setJson(JSON.stringify(item.metadata, null, 2))}>Edit as JSON</Button>
        )}
      </>
    );
  }
  return (
    <>
      <textarea
        className="mono"
        aria-label="Metadata as JSON"
        rows={8}
        value={json}
        onChange={(event) => setJson(event.target.value)}
      />
      <div className="row">
        <Button onClick={() => setJson(null)}>Cancel</Button>
        <Button className="primary" onClick={save}>
          Save
        </Button>
      </div>
    </>
  );
}

/** An item's id, date of creation and author, followed by its metadata. */
function MetadataList({ item }: ItemProps) {
  const created = new Date(item.created || 0).toLocaleString();
  const rows = { id: item.id, created, by: item.author, ...item.metadata };
  return (
    <dl>
      {Object.entries(rows).map(([key, value]) => (
        <div key={key}>
          <dt>{key}</dt>
          <dd>{formatValue(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Return a value, or a list's values with commas between them. A string shows as it is, and anything else as JSON. */
function formatValue(value: unknown): string {
  const values = Array.isArray(value) ? value : [value];
  const texts = values.map((each) => (typeof each === "string" ? each : JSON.stringify(each)));
  return texts.join(", ");
}
