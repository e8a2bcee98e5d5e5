/** The controls that choose what a graph shows. */

import { useDimensions } from "../api/cache";
import { DimensionDot } from "../components/DimensionDot";
import { SegmentedControl } from "../components/SegmentedControl";
import { DRAWN_KINDS } from "../format/tags";
import { type GraphFilters, type GraphScope, setGraphParameter } from "./address";

const STEPS = { 1: "1 step", 2: "2", 3: "3" } as Record<string, string>;
const MAX_DIMENSION_CHIPS = 12;

type GraphControlsProps = { scope: GraphScope; filters: GraphFilters };

/** How many steps to show around a centre, and the filters. */
export function GraphControls({ scope, filters }: GraphControlsProps) {
  return (
    <>
      {scope.centreId && (
        <SegmentedControl
          label="Steps from the centre"
          value={String(scope.steps)}
          options={STEPS}
          onChange={(steps) => setGraphParameter("steps", steps)}
        />
      )}
      <select
        aria-label="Filter by kind"
        value={filters.kind}
        onChange={(event) => setGraphParameter("graph_kind", event.target.value)}
      >
        <option value="">Any kind</option>
        {DRAWN_KINDS.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <Toggle parameter="attachments" label="Attachments" isOn={scope.attachments} />
      <Toggle parameter="linked" label="Linked only" isOn={filters.linkedOnly} />
      <DimensionToggles chosen={filters.dimension} />
    </>
  );
}

type ToggleProps = { parameter: "attachments" | "linked"; label: string; isOn: boolean };

/** A chip that turns one of the address's parameters on and off. */
function Toggle({ parameter, label, isOn }: ToggleProps) {
  const toggle = () => setGraphParameter(parameter, isOn ? "" : "1");
  return (
    <button type="button" className="chip" aria-pressed={isOn} onClick={toggle}>
      {label}
    </button>
  );
}

type DimensionTogglesProps = { chosen: string };

/** A chip for each of the first dimensions, and always for the chosen one. Pressing that turns the filter off. */
function DimensionToggles({ chosen }: DimensionTogglesProps) {
  const firstDimensions = useDimensions().slice(0, MAX_DIMENSION_CHIPS);
  const names = firstDimensions.map(({ name }) => name);
  if (chosen && !names.includes(chosen)) names.unshift(chosen);
  const toggle = (name: string) => setGraphParameter("graph_dimension", name === chosen ? "" : name);
  if (names.length === 0) return null;
  return (
    <div className="graph-dimensions">
      {names.map((name) => (
        <button key={name} type="button" className="chip" aria-pressed={name === chosen} onClick={() => toggle(name)}>
          <DimensionDot name={name} /> {name}
        </button>
      ))}
    </div>
  );
}
