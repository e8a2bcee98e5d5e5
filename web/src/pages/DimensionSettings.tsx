/** The section of the settings page in which dimensions are set up. */

import { Star } from "lucide-react";
import { may } from "../account/permissions";
import { useDimensions } from "../api/cache";
import { tryOperation } from "../api/write";
import { AutosaveInput } from "../components/AutosaveInput";
import { IconButton } from "../components/Button";
import { Section } from "../components/Section";

/** Each dimension's star and description, and a field that adds a dimension. Only an owner can change them. */
export function DimensionSettings() {
  const dimensions = useDimensions();
  const mayEdit = may("change dot-prefixed items");
  if (!mayEdit && dimensions.length === 0) return null;
  return (
    <Section title="Dimensions">
      <p className="faint">A starred one is listed first, described to the agents and offered for automatic tagging.</p>
      <ul className="table">
        {dimensions.map(({ name, description, priority }) => (
          <li key={name} className="setting">
            <span className="row">
              <IconButton
                icon={Star}
                label={`Priority for ${name}`}
                aria-pressed={priority}
                disabled={!mayEdit}
                onClick={() => tryOperation("set_dimension", { name, priority: !priority })}
              />
              {name}
            </span>
            <AutosaveInput
              aria-label={`Description of ${name}`}
              placeholder="What belongs in it"
              readOnly={!mayEdit}
              value={description}
              onSave={(text) => tryOperation("set_dimension", { name, description: text })}
            />
          </li>
        ))}
      </ul>
      {mayEdit && (
        <AutosaveInput
          aria-label="New dimension"
          placeholder="New dimension"
          value=""
          onSave={(name) => tryOperation("set_dimension", { name })}
        />
      )}
    </Section>
  );
}
