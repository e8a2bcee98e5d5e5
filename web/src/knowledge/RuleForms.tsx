/** The forms that write a new rule, and edit the text that a rule is written in. */

import { itemInReply, useOperation } from "../api/cache";
import { callOperation } from "../api/client";
import { WhenLoaded } from "../components/WhenLoaded";
import { type Field, PROJECT_FIELD } from "./FormField";
import { RecordForm } from "./RecordForm";
import type { UnsentForm, Values } from "./unsentForms";

const RULE_ID = /^[A-Z][A-Z0-9]*-(?:[A-Z]+-)*\d+$/;
const CHECK_HINT = "Put examples in ```python bad and ```python good fences, and an ast-grep rule in ```check python.";

const NEW_RULE_FIELDS: Field[] = [
  { name: "id", label: "Id", hint: "Such as SHOP-001.", isRequired: true },
  { name: "title", label: "Title", isRequired: true },
  { name: "severity", label: "Severity", choices: choicesOf(["error", "warning", "info"]) },
  { name: "domain", label: "Domain", choices: choicesOf(["coding", "security", "architecture", "workflow"]) },
  { name: "body", label: "Why, examples and check", hint: CHECK_HINT, shape: "code", isRequired: true },
  { name: "language", label: "Language", hint: "Such as python. Left empty, it holds for all.", isExtra: true },
  { name: "paths", label: "Paths", hint: "Patterns as in .gitignore, such as src/**.", isExtra: true },
  { name: "suggestion", label: "Suggestion", hint: "What a review tells whoever breaks it.", isExtra: true },
  PROJECT_FIELD,
];
const NEW_RULE_VALUES = { severity: "warning", domain: "coding" };
const TEXT_FIELD: Field = { name: "text", label: "Markdown", hint: CHECK_HINT, shape: "code", isRequired: true };

type RuleFormProps = { form: UnsentForm };

/** The form of a new rule, which is saved as a document of standards. */
export function NewRuleForm({ form }: RuleFormProps) {
  async function save(values: Values) {
    const id = (values.id ?? "").trim().toUpperCase();
    await checkRuleId(id);
    const title = `${id}: ${values.title?.trim()}`;
    const tags = standardsTags(values.project);
    const reply = await callOperation("put", { title, content: ruleMarkdown(title, values), tags });
    return { id, warnings: reply.warnings };
  }

  return (
    <RecordForm form={form} title="Write a rule" fields={NEW_RULE_FIELDS} current={NEW_RULE_VALUES} onSave={save} />
  );
}

/** The form for the Markdown of the item that holds a rule, and perhaps others. */
export function RuleTextForm({ form }: RuleFormProps) {
  const source = form.source ?? "";
  const query = useOperation("get", { id: source });
  const item = itemInReply(query.data);

  async function save(values: Values) {
    // If the item has been deleted, these are what it had when the user last typed.
    const restored = { title: values.title, tags: standardsTags(values.project) };
    const reply = await callOperation("put", {
      id: source,
      content: values.text,
      if_version: item?.version ?? 0,
      ...(item ? {} : restored),
    });
    return { id: form.id, warnings: reply.warnings };
  }

  function renderForm() {
    const current = item ? { text: item.content, title: item.title, project: String(item.tags.project ?? "") } : null;
    return <RecordForm form={form} title="Edit the rule" fields={[TEXT_FIELD]} current={current} onSave={save} />;
  }

  return <WhenLoaded query={query}>{renderForm}</WhenLoaded>;
}

/** Return the tags of a document of standards. Without a project, its rules hold for all, and all may read them. */
function standardsTags(project?: string): Record<string, string[]> {
  if (!project) return { kind: ["standards"] };
  return { kind: ["standards"], project: [project] };
}

/** Throw unless an id has the form that starts a rule, and no rule has it. A second rule would replace the first. */
async function checkRuleId(id: string) {
  if (!RULE_ID.test(id)) throw new Error("An id is letters, a hyphen and a number, such as SHOP-001.");
  const { standards, switched_off } = await callOperation("get_standards", {});
  const holder = [...standards, ...switched_off].find((rule) => rule.rule_id === id);
  if (holder) throw new Error(`${id} is the id of “${holder.rule_title}”. Choose another, or edit that rule.`);
}

/** Write a rule in the form in which documents of standards are read. */
function ruleMarkdown(heading: string, values: Values): string {
  const lines = [`## ${heading}`, ""];
  for (const name of ["Domain", "Severity", "Language", "Paths", "Suggestion"]) {
    const value = values[name.toLowerCase()]?.trim();
    if (value) lines.push(`- ${name}: ${value}`);
  }
  return `${lines.join("\n")}\n\n${values.body?.trim()}\n`;
}

/** Return the choices of a menu whose values are their own labels. */
function choicesOf(values: string[]): [string, string][] {
  return values.map((value) => [value, value]);
}
