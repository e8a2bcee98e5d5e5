/** The forms of team knowledge that are open, with what has been typed in them. They outlast a reload. */

import { notifyError } from "../state/notices";
import { PersistentStore, Store, useStore } from "../state/store";

const NAME_PREFIX = "form/";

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

const openForms = new Store(savedForms());
let nameToFocus = "";

/** Return the open forms, and render again when one of them changes. */
export function useOpenForms(): UnsentForm[] {
  return useStore(openForms);
}

/** Return whether the form that edits a record is open. */
export function useIsEditing(id: string): boolean {
  return useOpenForms().some((form) => form.id === id && form.action === "edit");
}

/** Open a form, unless it is open, and ask for the cursor to be put in it. */
export function openForm(target: FormTarget) {
  nameToFocus = formName(target);
  const open = openForms.get().find((form) => formName(form) === nameToFocus);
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
  new PersistentStore(formName(target), null).set(null);
  openForms.set(openForms.get().filter((form) => formName(form) !== formName(target)));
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
  return `${NAME_PREFIX}${kind}/${action}/${id}`;
}

/** Store a form. Each has a key of its own, so that two tabs do not write over each other's. */
function keepForm(kept: UnsentForm) {
  const name = formName(kept);
  const store = new PersistentStore<UnsentForm | null>(name, null);
  store.set(kept);
  if (!store.isKept) notifyError("The browser has no room to keep this form. Save it before you close the page.");
  const forms = openForms.get();
  const position = forms.findIndex((form) => formName(form) === name);
  openForms.set(position < 0 ? [...forms, kept] : forms.with(position, kept));
}

/** Return the stored forms in which something has been typed. */
function savedForms(): UnsentForm[] {
  const forms = [];
  for (const store of PersistentStore.withPrefix<UnsentForm>(NAME_PREFIX)) {
    const form = store.get();
    if (form && Object.keys(form.typed).length > 0) forms.push(form);
  }
  return forms;
}
