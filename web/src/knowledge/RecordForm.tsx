/** The form in which a decision, a solution or a rule is written. */

import { type KeyboardEvent, type ReactNode, type SyntheticEvent, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { may } from "../account/permissions";
import { signedInUser } from "../account/session";
import { refresh } from "../api/cache";
import { Button } from "../components/Button";
import { notify } from "../state/notices";
import { refusal } from "./acting";
import { focusEntry } from "./EntryList";
import { type Field, FormField } from "./FormField";
import { grantToWrite } from "./grants";
import { closeForm, formName, isContested, takeFocusRequest, type UnsentForm, type Values } from "./unsentForms";

/** What a save gives back: the entry to go to, and anything that the user should be told. */
export type Saved = { id: string; warnings: string[] };

type RecordFormProps = {
  form: UnsentForm;
  /** What the form does, such as "Edit the decision". */
  title: string;
  fields: Field[];
  /** The values that the record has now, or that a new one starts with. Null if the record has been deleted. */
  current: Values | null;
  saveLabel?: string;
  onSave: (values: Values) => Promise<Saved>;
  /** What to say above the fields. */
  children?: ReactNode;
};

/** A form that keeps its text until it is saved or discarded, and that asks before it writes over someone's edit. */
export function RecordForm({ form, title, fields, current, saveLabel = "Save", onSave, children }: RecordFormProps) {
  const element = useRef<HTMLFormElement>(null);
  const isRunning = useRef(false);
  const [isSaving, setSaving] = useState(false);
  const [problem, setProblem] = useState("");
  const stored = current ?? form.base;
  const values = { ...stored, ...form.typed };
  const hasText = Object.keys(form.typed).length > 0;

  useEffect(() => {
    if (element.current && takeFocusRequest(form)) focusFirstField(element.current);
  }, [form]);

  function close(entryId: string) {
    // A save can bring a record's entry onto the page, and this form then gives way to one inside that entry.
    const isStillShown = document.querySelector(`[data-form="${CSS.escape(formName(form))}"]`) !== null;
    flushSync(() => closeForm(form));
    if (isStillShown) focusEntry(entryId);
  }

  async function save(event: SyntheticEvent) {
    event.preventDefault();
    if (isRunning.current) return;
    if (fields.some((field) => isContested(form, stored, field.name))) {
      setProblem("Someone else has changed this too. Choose which text to keep, and save again.");
      return;
    }
    isRunning.current = true;
    setSaving(true);
    setProblem("");
    try {
      const saved = await onSave(values);
      await refresh();
      close(saved.id);
      notify(["Saved.", ...saved.warnings].join(" "));
    } catch (error) {
      setProblem(refusal(error));
      refresh();
    } finally {
      isRunning.current = false;
      setSaving(false);
    }
  }

  function handleKeyDown(event: KeyboardEvent<HTMLFormElement>) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter") submitOnce(event);
    if (event.key !== "Escape") return;
    if (hasText) {
      focusEntry(form.id);
    } else {
      close(form.id);
    }
  }

  function renderField(field: Field) {
    return <FormField key={field.name} field={field} form={form} stored={stored} isLocked={isSaving} />;
  }

  const extras = fields.filter((field) => field.isExtra);
  return (
    <form
      ref={element}
      className="record-form"
      data-form={formName(form)}
      aria-label={title}
      onSubmit={save}
      onKeyDown={handleKeyDown}
    >
      <h3>{title}</h3>
      {!may(grantToWrite(form)) && (
        <p className="alert">
          Your account, with the role {signedInUser().role}, may not {title.toLowerCase()}.
        </p>
      )}
      {!current && <p className="alert">This has been deleted meanwhile. Saving records it anew.</p>}
      {children}
      {fields.filter((field) => !field.isExtra).map(renderField)}
      {extras.length > 0 && (
        <ExtraFields fields={extras} isInUse={extras.some((field) => field.name in form.typed)}>
          {extras.map(renderField)}
        </ExtraFields>
      )}
      {problem && (
        <p className="alert" role="alert">
          {problem}
        </p>
      )}
      <div className="row wrap">
        <Button type="submit" className="primary" aria-busy={isSaving || undefined}>
          {saveLabel}
        </Button>
        <Button className="quiet" onClick={() => close(form.id)}>
          {hasText ? "Discard" : "Cancel"}
        </Button>
        <small className="key-hints">
          <kbd>Ctrl Enter</kbd> saves
        </small>
      </div>
    </form>
  );
}

/** Return the lines of a field that are not blank. */
export function linesOf(text = ""): string[] {
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter(Boolean);
}

type ExtraFieldsProps = { fields: Field[]; isInUse: boolean; children: ReactNode };

/** The fields that most records do without. They start folded, unless something was typed in them. */
function ExtraFields({ fields, isInUse, children }: ExtraFieldsProps) {
  const [startsOpen] = useState(isInUse);
  return (
    <details open={startsOpen}>
      <summary>{fields.map((field) => field.label).join(", ")}</summary>
      {children}
    </details>
  );
}

/** Let Ctrl+Enter submit a form from any field, and keep a held Enter from submitting it again and again. */
function submitOnce(event: KeyboardEvent<HTMLFormElement>) {
  if (event.ctrlKey || event.metaKey) {
    event.preventDefault();
    if (!event.repeat) event.currentTarget.requestSubmit();
  } else if (event.repeat && !(event.target instanceof HTMLTextAreaElement)) {
    event.preventDefault();
  }
}

/** Put the cursor in the first field that must be filled in and is empty, or else in the first of all. */
function focusFirstField(form: HTMLFormElement) {
  const field = form.querySelector<HTMLElement>(":invalid") ?? form.querySelector<HTMLElement>("input, textarea");
  field?.focus({ preventScroll: true });
  form.scrollIntoView({ block: "nearest" });
}
