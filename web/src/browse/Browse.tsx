import { Pin, Search, SquarePen, Star } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { useOp } from "../api";
import { itemUrl, Link, newNote } from "../router";
import { IconButton, useSettled } from "../ui";
import { hueOf, KINDS, nameOf } from "../words";
import { AddBox } from "./AddBox";
import { openFirst, Results } from "./Results";

const PERIODS = { P1D: "Today", P7D: "This week", P1M: "This month", P1Y: "This year" };
const FEW = 6;

/** The arrow keys move between the search box and the results. */
function step(event: KeyboardEvent<HTMLElement>) {
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("#search, .result")];
  const at = stops.indexOf(event.target as HTMLElement);
  if (at >= 0 && (event.key === "ArrowDown" || event.key === "ArrowUp")) {
    event.preventDefault();
    stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  }
}

export function Browse() {
  const [typed, setTyped] = useState("");
  const [chosen, setChosen] = useState({ dimension: "", kind: "", project: "", since: "" });
  const [all, setAll] = useState(false);
  const query = useSettled(typed.trim(), 120);
  const dimensions = useOp("list_dimensions", {}).data?.results ?? [];
  const projects = Object.keys(useOp("kb_stats", {}).data?.by_project ?? {});
  const pins = useOp("list_pins", {}).data?.results ?? [];
  const { since, ...rest } = chosen;
  const tags = Object.entries(rest).filter(([, value]) => value);
  const filters = { tags: tags.length ? Object.fromEntries(tags) : undefined, since: since || undefined };

  const select = (name: keyof typeof chosen, label: string, options: [string, string][]) => (
    <select
      aria-label={label}
      value={chosen[name]}
      onChange={(event) => setChosen({ ...chosen, [name]: event.target.value })}
    >
      <option value="">{label}</option>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );

  return (
    <search className="column" aria-label="Browse" onKeyDown={step}>
      <div className="head">
        <label className="search">
          <Search size={15} aria-hidden />
          <input
            id="search"
            type="search"
            aria-label="Search"
            placeholder="Search"
            autoComplete="off"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
            onKeyDown={(event) =>
              event.key === "Enter" && !event.nativeEvent.isComposing && openFirst(typed.trim(), filters)
            }
          />
        </label>
        <IconButton icon={SquarePen} label="New note" onClick={() => newNote()} />
      </div>
      <div className="filters">
        <div className="row">
          {select(
            "kind",
            "Kind",
            KINDS.map((kind) => [kind, kind]),
          )}
          {select(
            "project",
            "Project",
            projects.map((name) => [name, name]),
          )}
          {select("since", "Date", Object.entries(PERIODS))}
        </div>
        {dimensions.length > 0 && (
          <div className="chips">
            {dimensions.slice(0, all ? undefined : FEW).map(({ name, priority, count, description }) => (
              <button
                key={name}
                type="button"
                className="chip"
                title={description}
                aria-pressed={chosen.dimension === name}
                onClick={() => setChosen({ ...chosen, dimension: chosen.dimension === name ? "" : name })}
              >
                {priority ? (
                  <Star size={11} className={`star hue-${hueOf(name)}`} aria-hidden />
                ) : (
                  <i className={`dot hue-${hueOf(name)}`} />
                )}
                {name} <span className="faint">{count}</span>
              </button>
            ))}
            {dimensions.length > FEW && (
              <button type="button" className="chip" onClick={() => setAll(!all)}>
                {all ? "Fewer" : "More"}
              </button>
            )}
          </div>
        )}
        {pins.length > 0 && !query && (
          <ul className="rows" aria-label="Pins">
            {pins.map((pin) => (
              <li key={pin.id}>
                <Link to={itemUrl(pin.id)} className="clip">
                  <Pin size={12} aria-hidden /> {nameOf(pin)}
                </Link>
              </li>
            ))}
          </ul>
        )}
      </div>
      <Results query={query} filters={filters} />
      <AddBox dimension={chosen.dimension} project={chosen.project} />
    </search>
  );
}
