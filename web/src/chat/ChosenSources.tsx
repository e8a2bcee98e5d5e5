/** The sources to which the chat is confined. */

import { X } from "lucide-react";
import { focusMessageBox } from "../app/shortcuts";
import { IconButton } from "../components/Button";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { useStore } from "../state/store";
import { type ChosenSource, chosenSources } from "./conversation";

const MAX_CHIPS = 6;

/** A chip for each chosen source, with a button that removes it. It shows nothing while all sources are asked. */
export function ChosenSources() {
  const sources = useStore(chosenSources);
  if (sources.length === 0) return null;
  const hiddenCount = sources.length - MAX_CHIPS;
  return (
    <ul className="chips" aria-label="Chosen sources">
      <li className="faint">Only in</li>
      {sources.slice(0, MAX_CHIPS).map((source) => (
        <li key={source.id} className="chip">
          <Link to={itemUrl(source.id)} className="clip" title={source.title}>
            {source.title}
          </Link>
          <IconButton
            icon={X}
            label={`Leave out ${source.title}`}
            onClick={() => keepOnly(sources.filter((other) => other !== source))}
          />
        </li>
      ))}
      {hiddenCount > 0 && <li className="faint">and {hiddenCount.toLocaleString()} more</li>}
      {sources.length > 1 && (
        <li>
          <button type="button" className="chip" onClick={() => keepOnly([])}>
            Ask everything
          </button>
        </li>
      )}
    </ul>
  );
}

/** Narrow the choice. The button that did so is about to go, so the message box takes the focus. */
function keepOnly(sources: ChosenSource[]) {
  chosenSources.set(sources);
  focusMessageBox();
}
