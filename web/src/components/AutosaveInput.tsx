/** A text field that needs no Save button. */

import { type ComponentProps, type KeyboardEvent, useState } from "react";

type AutosaveInputProps = ComponentProps<"input"> & {
  /** The saved text. */
  value: string;
  /** Saves a changed text. A promise of nothing, such as `tryOperation` gives, means that saving failed. */
  onSave: (text: string) => unknown;
};

/** One line that is saved on Enter or on leaving it, unless Escape drops it. If saving fails, the text comes back. */
export function AutosaveInput({ value, onSave, ...inputProps }: AutosaveInputProps) {
  const [typed, setTyped] = useState<string | null>(null);

  async function save() {
    setTyped(null);
    if (typed === null || typed === value) return;
    const saving = onSave(typed);
    if (!(saving instanceof Promise)) return;
    const saved = await saving;
    if (!saved) setTyped((typedSince) => typedSince ?? typed);
  }

  function handleKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter") save();
    if (event.key === "Escape") setTyped(null);
  }

  return (
    <input
      {...inputProps}
      value={typed ?? value}
      onChange={(event) => setTyped(event.target.value)}
      onKeyDown={handleKeyDown}
      onBlur={save}
    />
  );
}
