/** The forms of team knowledge that are open, with what has been typed in them. They outlast a reload. */

import { useMemo } from "react";
import { PersistentMap } from "../state/PersistentMap";
import { useStore } from "../state/store";

/** The values of a form, by the names of its fields. */
export type Values = Record<string, string>;

/** What a form is for. */
export type FormTarget = {
  kind: "decision" | "solution" | "rule";
  /** `follow` supersedes a decision, or adds another solution to a solution's error. */
  action: "new" | "edit" | "follow";
  /** The decision, the solution or the rule. It is empty for a new one. */
  id: string;
  /** The item that a rule is written in. */
  source?: string;
};

/** A form that has been opened, and neither saved nor discarded. */
export type UnsentForm = FormTarget & {
  /** The fields that the user has changed. The others follow the record, whoever edits it. */
  typed: Values;
  /** The record's values. That of a changed field is the one that the user started from. */
  base: Values;
};

const openForms = new PersistentMap<UnsentForm>(
  "form/",
  "The browser has no room to keep this form. Save it before you close the page.",
);
let nameToFocus = "";

closeUntouchedForms();

/** Return the open forms, and render again when one of them changes. */
export function useOpenForms(): UnsentForm[] {
  const forms = useStore(openForms.entries);
  return useMemo(() => [...forms.values()], [forms]);
}

/** Return whether the form that edits a record is open. */
export function useIsEditing(id: string): boolean {
  return useOpenForms().some((form) => form.id === id && form.action === "edit");
}

/** Open a form, unless it is open, and ask for the cursor to be put in it. */
export function openForm(target: FormTarget) {
  nameToFocus = formName(target);
  const open = openForms.get(nameToFocus);
  keepForm({ typed: {}, base: {}, ...open, ...target });
}

/** Return, only once, whether a form has just been opened. One that comes back with its page leaves the cursor alone. */
export function takeFocusRequest(target: FormTarget): boolean {
  if (nameToFocus !== formName(target)) return false;
  nameToFocus = "";
  return true;
}

/** Close a form, and forget what was typed in it. */
export function closeForm(target: FormTarget) {
  openForms.delete(formName(target));
}

/** Give one field a text. `current` is what the record holds now. */
export function typeInForm(form: UnsentForm, current: Values, field: string, text: string) {
  const base = { ...form.base, ...current };
  for (const name of Object.keys(form.typed)) {
    base[name] = form.base[name] ?? "";
  }
  const typed = { ...form.typed, [field]: text };
  if (text === (current[field] ?? "")) delete typed[field];
  keepForm({ ...form, base, typed });
}

/** Return whether someone else has changed a field since the user began to, and to something else. */
export function isContested(form: UnsentForm, current: Values, field: string): boolean {
  const mine = form.typed[field];
  const theirs = current[field] ?? "";
  return mine !== undefined && theirs !== mine && theirs !== (form.base[field] ?? "");
}

/** Note that the user has seen someone else's change to a field, and keeps their own text. */
export function overrule(form: UnsentForm, current: Values, field: string) {
  keepForm({ ...form, base: { ...form.base, [field]: current[field] ?? "" } });
}

/** Return what tells a form from every other. */
export function formName({ kind, action, id }: FormTarget): string {
  return `${kind}/${action}/${id}`;
}

/** Store a form. */
function keepForm(form: UnsentForm) {
  openForms.set(formName(form), form);
}

/** Close the forms in which nothing has been typed. */
function closeUntouchedForms() {
  for (const form of openForms.entries.get().values()) {
    if (Object.keys(form.typed).length === 0) closeForm(form);
  }
}
