/** A choice among a few values. */

type SegmentedControlProps<Value extends string> = {
  label: string;
  value: Value;
  /** The label of each value that is offered, in the order of the buttons. */
  options: Partial<Record<Value, string>>;
  onChange: (value: Value) => void;
};

/** A row of buttons of which one is pressed. */
export function SegmentedControl<Value extends string>({
  label,
  value,
  options,
  onChange,
}: SegmentedControlProps<Value>) {
  const offered = Object.keys(options) as Value[];
  return (
    <fieldset className="choice" aria-label={label}>
      {offered.map((option) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {options[option]}
        </button>
      ))}
    </fieldset>
  );
}
