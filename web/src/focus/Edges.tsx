import { ArrowLeft, ArrowRight, Plus, X } from "lucide-react";
import { useState } from "react";
import { call, type Item, type Schema, useOp } from "../api";
import { Finder } from "../Finder";
import { attempt } from "../notices";
import { itemUrl, Link } from "../router";
import { Button, Dialog, Field, IconButton, Loaded, Section, takeFocus } from "../ui";
import { nameOf } from "../words";

const PREDICATES = ["relates_to", "references", "inspired_by", "supersedes", "duplicates"];

export function Edges({ item }: { item: Item }) {
  const [adding, setAdding] = useState(false);
  const [limit, setLimit] = useState(50);
  const query = useOp("resolve_edges", { id: item.id, limit }, true);
  const add = (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      Add edge
    </Button>
  );
  return (
    <Section title="Edges" tools={add}>
      <datalist id="predicates">
        {PREDICATES.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Loaded query={query}>
        {({ edges, count }) => (
          <>
            {count === 0 && <p className="faint">None yet. Add one, type [[ in the text, or press Integrate.</p>}
            <ul className="edges">
              {Object.values(edges).flatMap((group) => group.map((edge) => <Edge key={edge.edge_id} edge={edge} />))}
            </ul>
            {limit < 1000 && Object.values(edges).some((group) => group.length === limit) && (
              <Button onClick={() => setLimit(1000)}>Show more</Button>
            )}
          </>
        )}
      </Loaded>
      {adding && <NewEdge from={item.id} onClose={() => setAdding(false)} />}
    </Section>
  );
}

function Edge({ edge }: { edge: Schema<"Neighbour"> }) {
  const { edge_id, direction } = edge;
  const Arrow = direction === "out" ? ArrowRight : ArrowLeft;
  return (
    <li>
      <Arrow size={14} role="img" aria-label={direction === "out" ? "To" : "From"} />
      <Field
        className="bare predicate"
        aria-label={`Predicate for ${nameOf(edge)}`}
        list="predicates"
        readOnly={direction === "in"}
        value={edge.predicate.replaceAll("_", " ")}
        onSave={(predicate) => attempt(call("update_edge", { edge_id, predicate }))}
      />
      <Link to={itemUrl(edge.id)} className={edge.stub ? "clip stub" : "clip"}>
        {nameOf(edge)}
      </Link>
      <Field
        className="bare why"
        aria-label={`Explanation for ${nameOf(edge)}`}
        placeholder="Why?"
        value={edge.explanation}
        onSave={(explanation) => attempt(call("update_edge", { edge_id, explanation }))}
      />
      <IconButton
        icon={X}
        label={`Remove the edge with ${nameOf(edge)}`}
        onClick={() => attempt(call("delete_edge", { edge_id }))}
      />
    </li>
  );
}

function NewEdge({ from, onClose }: { from: string; onClose: () => void }) {
  const [target, setTarget] = useState<Schema<"Result">>();
  const create = async (form: FormData) => {
    const [predicate, explanation] = [String(form.get("predicate")), String(form.get("explanation"))];
    if (target && (await attempt(call("create_edge", { from_id: from, to_id: target.id, predicate, explanation }))))
      onClose();
  };
  return (
    <Dialog label="Add an edge" onClose={onClose}>
      {target ? (
        <form className="form" action={create}>
          <h2>Link to {nameOf(target)}</h2>
          <label>
            Explanation <input name="explanation" ref={takeFocus} />
          </label>
          <label>
            Predicate <input name="predicate" list="predicates" defaultValue="relates_to" required />
          </label>
          <Button type="submit" className="primary">
            Link
          </Button>
        </form>
      ) : (
        <Finder hint="Link to…" onPick={setTarget} />
      )}
    </Dialog>
  );
}
