/** Showing the sources that the user has chosen. */

import { X } from "lucide-react";
import { IconButton } from "../components/Button";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import type { ChosenSource } from "./conversation";

const MAX_CHIPS = 3;

type SourceChipsProps = {
  label: string;
  /** The words before the chips. */
  lead: string;
  /** The label of the button that removes them all. */
  clearLabel: string;
  sources: ChosenSource[];
  onChange: (kept: ChosenSource[]) => void;
};

/** A chip for each of the first few sources, with a button that removes it. With no sources, it shows nothing. */
export function SourceChips({ label, lead, clearLabel, sources, onChange }: SourceChipsProps) {
  if (sources.length === 0) return null;
  const hiddenCount = sources.length - MAX_CHIPS;
  return (
    <ul className="chips" aria-label={label}>
      <li className="faint">{lead}</li>
      {sources.slice(0, MAX_CHIPS).map((source) => (
        <li key={source.id} className="chip">
          <Link to={itemUrl(source.id)} className="clip" title={source.title}>
            {source.title}
          </Link>
          <IconButton
            icon={X}
            label={`Leave out ${source.title}`}
            onClick={() => onChange(sources.filter((other) => other !== source))}
          />
        </li>
      ))}
      {hiddenCount > 0 && <li className="faint">and {hiddenCount.toLocaleString()} more</li>}
      {sources.length > 1 && (
        <li>
          <button type="button" className="button quiet" onClick={() => onChange([])}>
            {clearLabel}
          </button>
        </li>
      )}
    </ul>
  );
}
