import { X } from "lucide-react";
import { useId, useState } from "react";
import { call, type Item, useOp } from "../api";
import { attempt, tell } from "../notices";
import { Button, Field, IconButton, Section } from "../ui";
import { hueOf, valuesOf } from "../words";

function retag(item: Item, key: string, value: string, mode: "add" | "remove") {
  return attempt(call("tag", { id: item.id, tags: { [key]: value }, mode }));
}

export function Dimensions({ item }: { item: Item }) {
  const known = useOp("list_dimensions", {}).data?.results ?? [];
  const list = useId();
  return (
    <div className="chips">
      {valuesOf(item.tags, "dimension").map((name) => (
        <span key={name} className="chip">
          <i className={`dot hue-${hueOf(name)}`} />
          {name}
          <IconButton icon={X} label={`Remove ${name}`} onClick={() => retag(item, "dimension", name, "remove")} />
        </span>
      ))}
      <Field
        className="bare"
        aria-label="Add a dimension"
        placeholder="+ Dimension"
        list={list}
        value=""
        onSave={(name) => retag(item, "dimension", name, "add")}
      />
      <datalist id={list}>
        {known.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </div>
  );
}

export function Tags({ item }: { item: Item }) {
  const edges = useOp("resolve_edges", { id: item.id, limit: 50 }).data?.edges;
  const linking = Object.values(edges ?? {}).flatMap((group) => group.filter((edge) => edge.direction === "out"));
  const hidden = ["kind", "dimension", "pinned", ...linking.map((edge) => edge.predicate)];
  const keys = Object.keys(edges ? item.tags : {}).filter((key) => !hidden.includes(key));
  const add = (text: string) => {
    const [, key = "tag", value = text] = /^([^=]+)=(.*)/.exec(text) ?? [];
    return retag(item, key, value, "add");
  };
  return (
    <Section title="Tags">
      <div className="chips">
        {keys.flatMap((key) =>
          valuesOf(item.tags, key).map((value) => (
            <span key={`${key}=${value}`} className="chip">
              <span className="faint">{key === "tag" ? "#" : key}</span>
              <span className="clip">{value}</span>
              <IconButton icon={X} label={`Remove ${key} ${value}`} onClick={() => retag(item, key, value, "remove")} />
            </span>
          )),
        )}
        <Field className="bare" aria-label="Add a tag" placeholder="+ key=value" value="" onSave={add} />
      </div>
    </Section>
  );
}

export function Metadata({ item }: { item: Item }) {
  const [typed, setTyped] = useState<string | null>(null);
  const save = async () => {
    try {
      if (await attempt(call("put", { id: item.id, metadata: JSON.parse(typed || "{}") }))) setTyped(null);
    } catch {
      tell('That is not JSON. Write an object such as {"shelf": 2}.', true);
    }
  };
  const tools =
    typed === null ? (
      <Button onClick={() => setTyped(JSON.stringify(item.metadata, null, 2))}>Edit</Button>
    ) : (
      <div className="row">
        <Button onClick={() => setTyped(null)}>Cancel</Button>
        <Button className="primary" onClick={save}>
          Save
        </Button>
      </div>
    );
  const rows = {
    id: item.id,
    created: new Date(item.created || 0).toLocaleString(),
    by: item.author,
    ...item.metadata,
  };
  return (
    <Section title="Metadata" tools={tools}>
      {typed === null ? (
        <dl>
          {Object.entries(rows).map(([key, value]) => (
            <div key={key}>
              <dt>{key}</dt>
              <dd>
                {[value]
                  .flat()
                  .map((each) => (typeof each === "string" ? each : JSON.stringify(each)))
                  .join(", ")}
              </dd>
            </div>
          ))}
        </dl>
      ) : (
        <textarea
          className="mono"
          aria-label="Metadata as JSON"
          rows={8}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      )}
    </Section>
  );
}
