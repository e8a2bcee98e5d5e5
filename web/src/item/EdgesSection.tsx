/** Listing, editing and adding an item's edges. */

import { ArrowLeft, ArrowRight, Plus, X } from "lucide-react";
import { type FormEvent, useRef, useState } from "react";
import { may } from "../account/permissions";
import { useOperation } from "../api/cache";
import type { Hit, Item, Reply, Schema } from "../api/types";
import { tryOperation } from "../api/write";
import { AutosaveInput } from "../components/AutosaveInput";
import { Button, IconButton } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { ItemPicker } from "../components/ItemPicker";
import { submitOnEnter } from "../components/keyboard";
import { Section } from "../components/Section";
import { WhenLoaded } from "../components/WhenLoaded";
import { displayName } from "../format/text";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { Explanation, MAX_EXPLANATION_LENGTH, useUnsavedExplanations } from "./Explanation";

const SUGGESTED_PREDICATES = ["relates_to", "references", "inspired_by", "supersedes", "duplicates"];
/** How many edges of each predicate are read at first. */
const FIRST_EDGE_LIMIT = 50;
const FULL_EDGE_LIMIT = 1000;

type EdgesSectionProps = { item: Item };

/** Read an item's first edges of each predicate, those of links too. */
export function useAllEdges(id: string): Schema<"Neighbour">[] | undefined {
  const groups = useOperation("resolve_edges", { id, limit: FIRST_EDGE_LIMIT, links: true }).data?.edges;
  return groups && Object.values(groups).flat();
}

/** The edges from and to an item. Those of links repeat its text and its backlinks, so they show only on request. */
export function EdgesSection({ item }: EdgesSectionProps) {
  const [isAdding, setAdding] = useState(false);
  const [showsLinks, setShowsLinks] = useState(false);
  const [limit, setLimit] = useState(FIRST_EDGE_LIMIT);
  const query = useOperation("resolve_edges", { id: item.id, limit, links: showsLinks }, { keepPrevious: true });
  useUnsavedExplanations();

  function renderEdges({ edges, count }: Reply<"resolve_edges">) {
    const groups = Object.values(edges);
    const mayHaveMore = limit < FULL_EDGE_LIMIT && groups.some((group) => group.length === limit);
    return (
      <>
        {count === 0 && showsLinks && (
          <p className="faint">None yet. {may("write notes") && "Add one, type [[ in the text, or press Integrate."}</p>
        )}
        <ul className="edges">
          {groups.flat().map((edge) => (
            <EdgeRow key={edge.edge_id} edge={edge} />
          ))}
        </ul>
        {mayHaveMore && <Button onClick={() => setLimit(FULL_EDGE_LIMIT)}>Show more</Button>}
      </>
    );
  }

  const tools = (
    <div className="row">
      <button type="button" className="chip" aria-pressed={showsLinks} onClick={() => setShowsLinks(!showsLinks)}>
        With links
      </button>
      {may("write notes") && (
        <Button icon={Plus} onClick={() => setAdding(true)}>
          Add edge
        </Button>
      )}
    </div>
  );
  return (
    <Section title="Edges" tools={tools}>
      <datalist id="predicates">
        {SUGGESTED_PREDICATES.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <WhenLoaded query={query}>{renderEdges}</WhenLoaded>
      {isAdding && <NewEdgeDialog fromId={item.id} onClose={() => setAdding(false)} />}
    </Section>
  );
}

type EdgeRowProps = { edge: Schema<"Neighbour"> };

/** One edge: its direction, predicate, other item and explanation. An incoming edge's predicate cannot be edited. */
function EdgeRow({ edge }: EdgeRowProps) {
  const { edge_id } = edge;
  const name = displayName(edge);
  const isOutgoing = edge.direction === "out";
  return (
    <li>
      {isOutgoing ? (
        <ArrowRight size={14} role="img" aria-label="To" />
      ) : (
        <ArrowLeft size={14} role="img" aria-label="From" />
      )}
      <AutosaveInput
        className="bare predicate"
        aria-label={`Predicate for ${name}`}
        list="predicates"
        readOnly={edge.direction === "in" || !may("write notes")}
        value={edge.predicate.replaceAll("_", " ")}
        onSave={(predicate) => tryOperation("update_edge", { edge_id, predicate })}
      />
      <Link to={itemUrl(edge.id)} className={edge.stub ? "stub" : undefined}>
        {name}
      </Link>
      <Explanation edgeId={edge_id} label={`Explanation for ${name}`} saved={edge.explanation} />
      {may("write notes") && (
        <IconButton
          icon={X}
          label={`Remove the edge with ${name}`}
          onClick={() => tryOperation("delete_edge", { edge_id })}
        />
      )}
    </li>
  );
}

type NewEdgeDialogProps = { fromId: string; onClose: () => void };

/** A dialog that asks which item to link to, and then for the edge's explanation and predicate. */
function NewEdgeDialog({ fromId, onClose }: NewEdgeDialogProps) {
  const [target, setTarget] = useState<Hit>();
  const form = useRef<HTMLFormElement>(null);
  const isSending = useRef(false);

  // It is not the form's `action`, after which React would empty the fields even if the edge was not made.
  async function createEdge(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    if (!target || isSending.current) return;
    const fields = new FormData(event.currentTarget);
    const predicate = String(fields.get("predicate"));
    const explanation = String(fields.get("explanation"));
    isSending.current = true;
    const created = await tryOperation("create_edge", { from_id: fromId, to_id: target.id, predicate, explanation });
    isSending.current = false;
    if (created) onClose();
  }

  return (
    <Dialog label="Add an edge" onClose={onClose}>
      {!target && <ItemPicker placeholder="Link to…" onPick={setTarget} />}
      {target && (
        <form ref={form} className="form" onSubmit={createEdge}>
          <h2>Link to {displayName(target)}</h2>
          <label>
            Explanation{" "}
            <textarea
              name="explanation"
              rows={4}
              maxLength={MAX_EXPLANATION_LENGTH}
              ref={focusOnAppearing}
              onKeyDown={submitOnEnter(() => form.current?.requestSubmit())}
            />
          </label>
          <label>
            Predicate <input name="predicate" list="predicates" defaultValue="relates_to" required />
          </label>
          <Button type="submit" className="primary">
            Link
          </Button>
        </form>
      )}
    </Dialog>
  );
}

/** Focus a field as it appears, when given as its ref. An inline ref would take the focus again at every render. */
function focusOnAppearing(field: HTMLElement | null) {
  field?.focus();
}
