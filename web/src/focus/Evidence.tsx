import { call, type Item, type Schema, useOp } from "../api";
import { attempt } from "../notices";
import { itemUrl, Link } from "../router";
import { Button, Section } from "../ui";

type Cited = Schema<"Evidence">;

/** Why an item is stale, with each diff. */
export function Doubts({ id, stale }: { id: string; stale: Cited[] }) {
  if (stale.length === 0) return null;
  return (
    <div className="alert doubts">
      {stale.map((each) => (
        <div key={each.evidence}>
          <p>
            <strong>Stale:</strong> <Place cited={each} /> was {each.state}
            {each.superseded_by && (
              <>
                {" "}
                by <Link to={itemUrl(each.superseded_by)}>{each.superseded_by}</Link>
              </>
            )}
            .
          </p>
          {each.diff && <Patch diff={each.diff} />}
        </div>
      ))}
      <div className="row">
        <Button onClick={() => attempt(call("confirm", { id }))}>It still holds</Button>
      </div>
    </div>
  );
}

export function Evidence({ item }: { item: Item }) {
  const cited = useOp("list_evidence", { id: item.id }).data?.results ?? [];
  if (cited.length === 0) return null;
  return (
    <Section title="Evidence">
      {cited.map((each) => (
        <div key={each.evidence} className="row">
          <Place cited={each} />
          <small>{each.state}</small>
        </div>
      ))}
    </Section>
  );
}

function Place({ cited: { id, evidence, start_line, end_line } }: { cited: Cited }) {
  if (!id) return <code>{evidence}</code>;
  return (
    <Link to={itemUrl(id, start_line && end_line ? { start_line, end_line, field: "content" } : null)}>
      <code>{evidence}</code>
    </Link>
  );
}

function Patch({ diff }: { diff: string }) {
  const lines = diff.split("\n").map((line, place) => ({ line, place }));
  return (
    <pre className="diff">
      {lines.map(({ line, place }) => {
        const Tag = line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "div";
        return <Tag key={place}>{line.startsWith("@@") ? "…" : line}</Tag>;
      })}
    </pre>
  );
}
