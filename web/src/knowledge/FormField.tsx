/** One field of a form of team knowledge. */

import { type ChangeEvent, useId } from "react";
import { Button } from "../components/Button";
import { Diff } from "../components/Diff";
import { isContested, overrule, typeInForm, type UnsentForm, type Values } from "./unsentForms";

/** What a form asks for in one field. */
export type Field = {
  name: string;
  label: string;
  hint?: string;
  /** One line if it is left out. */
  shape?: "text" | "code";
  /** For a menu, each value with its label. */
  choices?: [value: string, label: string][];
  isRequired?: boolean;
  /** Whether it is folded away at first. */
  isExtra?: boolean;
};

/** The field for what a record cites. */
export const EVIDENCE_FIELD: Field = {
  name: "evidence",
  label: "Evidence",
  hint: "One to a line, such as auth.py::lifetime. If you change this, all of it is cited as it is now.",
  shape: "code",
  isExtra: true,
};

/** The field for the project of a new record. */
export const PROJECT_FIELD: Field = {
  name: "project",
  label: "Project",
  hint: "Left empty, it goes to your own project, or to all if you have none.",
  isExtra: true,
};

type FormFieldProps = { field: Field; form: UnsentForm; stored: Values; isLocked: boolean };

/** A field with its label and hint. If someone else has changed it too, it shows how, and asks whose text to keep. */
export function FormField({ field, form, stored, isLocked }: FormFieldProps) {
  const id = useId();
  const theirs = stored[field.name] ?? "";
  const controlProps = {
    id,
    value: form.typed[field.name] ?? theirs,
    required: field.isRequired,
    "aria-describedby": field.hint && `${id}-hint`,
    onChange(event: ChangeEvent<{ value: string }>) {
      if (!isLocked) typeInForm(form, stored, field.name, event.target.value);
    },
  };

  function renderControl() {
    if (field.shape) return <textarea {...controlProps} className={field.shape === "code" ? "mono" : undefined} />;
    if (!field.choices) return <input {...controlProps} autoComplete="off" />;
    return (
      <select {...controlProps}>
        {field.choices.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    );
  }

  return (
    <div className={field.choices ? "record-field menu" : "record-field"}>
      <label htmlFor={id}>{field.label}</label>
      {renderControl()}
      {field.hint && <small id={`${id}-hint`}>{field.hint}</small>}
      {!isLocked && isContested(form, stored, field.name) && (
        <div className="alert contested">
          <p>Someone else changed this while you were editing:</p>
          <Diff before={form.base[field.name] ?? ""} after={theirs} />
          <div className="row">
            <Button onClick={() => overrule(form, stored, field.name)}>Keep mine</Button>
            <Button onClick={() => typeInForm(form, stored, field.name, theirs)}>Take theirs</Button>
          </div>
        </div>
      )}
    </div>
  );
}
