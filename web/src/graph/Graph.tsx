import { useEffect, useMemo, useRef, useState } from "react";
import { type Schema, useOp } from "../api";
import { go, itemUrl } from "../router";
import { Empty, Loaded, useSettled } from "../ui";
import { counted, hueOf, KINDS, nameOf } from "../words";
import { type Dot, draw } from "./drawing";

/** The whole base, or what lies `around` one item. */
export function Graph({ around }: { around?: string }) {
  const query = useOp("get_graph", { id: around, limit: around ? 500 : 5000 });
  return <Loaded query={query}>{(graph) => <Drawn graph={graph} centre={around} />}</Loaded>;
}

function Drawn({ graph, centre }: { graph: Schema<"Graph">; centre?: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const placed = useRef(new Map<string, Dot>());
  const [typed, setTyped] = useState("");
  const [kind, setKind] = useState("");
  const [dimension, setDimension] = useState("");
  const [linkedOnly, setLinkedOnly] = useState(false);
  const words = useSettled(typed.trim().toLowerCase(), 200);
  const dimensions = useOp("list_dimensions", {}).data?.results ?? [];

  const { dots, lines } = useMemo(() => {
    const all = graph.nodes.map((node) => {
      const wanted =
        (!kind || node.kind === kind) &&
        (!dimension || node.dimensions.some((name) => name.toLowerCase() === dimension.toLowerCase()));
      if (node.id !== centre && !(wanted && node.title.toLowerCase().includes(words))) return undefined;
      const hue = node.dimensions[0] ? hueOf(dimension || node.dimensions[0]) : null;
      const { x, y } = placed.current.get(node.id) ?? {};
      return { id: node.id, title: nameOf(node), hue, degree: 0, x, y };
    });
    const lines = graph.edges.flatMap(([from, to]) => {
      const [source, target] = [all[from], all[to]];
      if (!source || !target) return [];
      source.degree++;
      target.degree++;
      return [{ source, target }];
    });
    return { dots: all.filter((dot) => dot !== undefined).filter((dot) => dot.degree || !linkedOnly), lines };
  }, [graph, centre, words, kind, dimension, linkedOnly]);

  useEffect(() => {
    for (const dot of dots) placed.current.set(dot.id, dot);
    if (canvas.current) return draw(canvas.current, dots, lines, centre, (id) => go(itemUrl(id)));
  }, [dots, lines, centre]);

  const size = `${counted(dots.length, "item")}, ${counted(lines.length, "edge")}`;
  if (graph.nodes.length === 0) return <Empty title="Nothing to draw yet">Add some items, and link them.</Empty>;
  return (
    <div className="graph">
      <canvas ref={canvas} role="img" aria-label={`A graph of ${size}`} />
      <div className="controls">
        <input
          type="search"
          aria-label="Filter by title"
          placeholder="Filter by title"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <select aria-label="Filter by kind" value={kind} onChange={(event) => setKind(event.target.value)}>
          <option value="">Any kind</option>
          {KINDS.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <button type="button" className="chip" aria-pressed={linkedOnly} onClick={() => setLinkedOnly(!linkedOnly)}>
          Linked only
        </button>
        {dimensions.slice(0, 12).map(({ name }) => (
          <button
            key={name}
            type="button"
            className="chip"
            aria-pressed={dimension === name}
            onClick={() => setDimension(dimension === name ? "" : name)}
          >
            <i className={`dot hue-${hueOf(name)}`} /> {name}
          </button>
        ))}
      </div>
      <small className="size">
        {size}
        {!graph.complete && (centre ? "; there are more" : "; these are the newest")}
      </small>
    </div>
  );
}
