import { type Item, type Schema, useOp } from "../api";
import { itemUrl, Link } from "../router";
import { Section } from "../ui";
import { nameOf, plain } from "../words";

type Hit = Pick<Schema<"Result">, "id" | "title" | "summary"> & Partial<Pick<Schema<"Result">, "location">>;

/** Parts, meta sections and similar items. One that is empty is left out. */
export function Related({ item }: { item: Item }) {
  const id = item.state === "live" && !item.id.startsWith(".") ? item.id : null;
  const parts = useOp("list_parts", id ? { id, limit: 100 } : null).data?.results;
  const meta = useOp("resolve_meta", id ? { item_id: id } : null).data?.sections ?? {};
  const similar = useOp("find", id ? { similar_to: id, limit: 5 } : null).data?.results;
  return (
    <>
      <Hits title="Parts" hits={parts} url={(part) => itemUrl(item.id, part.location)} />
      {Object.entries(meta).map(([name, hits]) => (
        <Hits key={name} title={name} hits={hits as Hit[]} />
      ))}
      <Hits title="Similar" hits={similar} />
    </>
  );
}

function Hits({
  title,
  hits,
  url = (hit) => itemUrl(hit.id),
}: {
  title: string;
  hits?: Hit[];
  url?: (hit: Hit) => string;
}) {
  if (!hits?.length) return null;
  return (
    <Section title={title}>
      <ul className="rows">
        {hits.map((hit) => (
          <li key={hit.id}>
            <Link to={url(hit)} className="clip">
              {nameOf(hit)}{" "}
              <span className="faint">{hit.title && plain(hit.summary).replace(`${hit.title}:`, "")}</span>
            </Link>
          </li>
        ))}
      </ul>
    </Section>
  );
}
