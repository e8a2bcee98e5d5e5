import { Check, LoaderCircle, TriangleAlert } from "lucide-react";
import type { Schema } from "../api";
import { Markdown, type Places } from "../text/Markdown";
import { plain } from "../words";
import type { Piece, ToolUse, Work } from "./turns";

/** Its key is its place, as it was while it streamed. */
export function pieceOf({ role, text, data }: Schema<"Message">, place: number): Piece {
  const said = role === "worker" && data.follow_up ? `${text}\n\n**Follow-up:** ${data.follow_up}` : text;
  const tool = role === "tool" ? (data as ToolUse) : undefined;
  const work = role === "worker" ? (data as Work) : undefined;
  return { key: String(place), role, text: said, tool, work, citations: data.citations };
}

/** Where in each item the best passage that a search gave stands, so that a citation can open it there. */
function placesIn(pieces: Piece[]): Places {
  const hits = pieces.flatMap(({ citations, tool }) => {
    const found = citations ?? parsed(tool?.result ?? "")?.results;
    return Array.isArray(found) ? found.filter((hit) => hit?.location) : [];
  });
  return new Map(hits.toReversed().map((hit) => [hit.id, hit.location]));
}

function parsed(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function Pieces({ pieces }: { pieces: Piece[] }) {
  const places = placesIn(pieces);
  return pieces.map(({ key, role, text, tool, work }) => {
    if (tool) return <Tool key={key} use={tool} />;
    if (role === "user")
      return (
        <p key={key} className="said">
          {text}
        </p>
      );
    if (role === "compaction")
      return (
        <p key={key} className="aside">
          Earlier turns now reach the model as notes.
        </p>
      );
    if (role !== "assistant" && role !== "worker")
      return (
        <p key={key} className="aside">
          {text}
        </p>
      );
    return (
      <div key={key} className={role}>
        {work && (
          <small className="row">
            <i className={`dot ${work.status}`} aria-hidden />
            <span className="clip" title={plain(work.task)}>
              Worker {work.status}: {plain(work.task)}
            </span>
          </small>
        )}
        <Markdown text={text} places={places} />
      </div>
    );
  });
}

function Tool({ use }: { use: ToolUse }) {
  const Icon = use.ok === undefined ? LoaderCircle : use.ok ? Check : TriangleAlert;
  const pretty = (text: string) => JSON.stringify(parsed(text), null, 2) ?? text;
  return (
    <details className="tool">
      <summary className="clip">
        <Icon
          size={13}
          className={use.ok === undefined ? "spin" : ""}
          role="img"
          aria-label={use.ok === undefined ? "Running" : use.ok ? "Done" : "Failed"}
        />{" "}
        {use.name.replaceAll("_", " ")}{" "}
        <span className="faint">{String(Object.values(parsed(use.arguments) ?? {})[0] ?? "")}</span>
      </summary>
      <pre>{pretty(use.arguments)}</pre>
      {use.result && <pre>{pretty(use.result)}</pre>}
    </details>
  );
}
