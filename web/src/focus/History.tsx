import { useState } from "react";
import { call, type Item, useItem, useOp } from "../api";
import { attempt, tell } from "../notices";
import { Diff } from "../text/Diff";
import { Button, Empty, Loaded } from "../ui";
import { when } from "../words";

export function History({ item, mirrored }: { item: Item; mirrored: boolean }) {
  const query = useOp("list_versions", { id: item.id, limit: 200 });
  const [version, setVersion] = useState<number>();
  const chosen = query.data?.versions.find((each) => each.version === version) ?? query.data?.versions[0];
  const { item: old } = useItem(chosen?.id ?? null);
  const shown = (state: Item) => [state.title, state.content, state.notes].filter(Boolean).join("\n\n");
  const restore = async ({ title, content, notes }: Item) => {
    const texts = mirrored ? { notes } : { title, content, notes };
    if (await attempt(call("put", { id: item.id, ...texts, if_version: item.version })))
      tell("Restored, as a new version.");
  };
  return (
    <Loaded query={query}>
      {({ versions }) =>
        versions.length === 0 ? (
          <Empty title="No earlier versions">Each edit of its title or text keeps one here.</Empty>
        ) : (
          <div className="stack">
            <div className="row">
              <select
                aria-label="Version"
                value={chosen?.version}
                onChange={(event) => setVersion(Number(event.target.value))}
              >
                {versions.map((each) => (
                  <option key={each.version} value={each.version}>
                    Version {each.version} · {when(each.updated)} · {each.author}
                  </option>
                ))}
              </select>
              <Button disabled={!old || (mirrored && old.notes === item.notes)} onClick={() => old && restore(old)}>
                {mirrored ? "Restore its notes" : "Restore"}
              </Button>
              <span className="faint">Green has been added since, and red removed.</span>
            </div>
            {old && <Diff before={shown(old)} after={shown(item)} />}
          </div>
        )
      }
    </Loaded>
  );
}
