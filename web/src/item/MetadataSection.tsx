/** Showing and editing an item's metadata. */

import { useState } from "react";
import type { Item } from "../api/types";
import { tryOperation } from "../api/write";
import { Button } from "../components/Button";
import { Section } from "../components/Section";
import { notifyError } from "../state/notices";

type ItemProps = { item: Item };

/** An item's metadata as a list, which the Edit button turns into JSON that can be changed. */
export function MetadataSection({ item }: ItemProps) {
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
    const editButton = <Button onClick={() => setJson(JSON.stringify(item.metadata, null, 2))}>Edit</Button>;
    return (
      <Section title="Metadata" tools={editButton}>
        <MetadataList item={item} />
      </Section>
    );
  }
  const editingButtons = (
    <div className="row">
      <Button onClick={() => setJson(null)}>Cancel</Button>
      <Button className="primary" onClick={save}>
        Save
      </Button>
    </div>
  );
  return (
    <Section title="Metadata" tools={editingButtons}>
      <textarea
        className="mono"
        aria-label="Metadata as JSON"
        rows={8}
        value={json}
        onChange={(event) => setJson(event.target.value)}
      />
    </Section>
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
