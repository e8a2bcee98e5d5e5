/** One rule in the list of standards. */

import { RotateCcw } from "lucide-react";
import { useState } from "react";
import { may } from "../account/permissions";
import { useItem } from "../api/cache";
import { callOperation } from "../api/client";
import type { Schema } from "../api/types";
import { Markdown } from "../markdown/Markdown";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { AskFirstButton } from "./AskFirstButton";
import { act } from "./acting";
import { EditButton } from "./marks";
import { FormsOf } from "./OpenForms";

/** Four backticks, so that an example can itself hold a fence of three. */
const CODE_FENCE = "````";

export type Rule = Schema<"RuleDetails">;
type RuleProps = { rule: Rule };

/** A rule's switch, and its id, title and severity, which unfold to show its rationale and examples. */
export function RuleRow({ rule }: RuleProps) {
  const [isOpen, setOpen] = useState(false);
  const examples =
    exampleMarkdown("Bad", rule.bad, rule.bad_language) + exampleMarkdown("Good", rule.good, rule.good_language);
  return (
    <div className={rule.active ? "switched" : "switched off"} data-entry={rule.rule_id} tabIndex={-1}>
      <RuleSwitch rule={rule} />
      <div className="rule grow">
        <details onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary aria-keyshortcuts="Enter">
            {rule.origin !== "decision" && <code>{rule.rule_id}</code>}
            <span className="rule-title">{rule.rule_title}</span>
            {rule.cwe.length > 0 && <small>{cweNames(rule)}</small>}
            {rule.machine_checked && <small>machine check</small>}
            {rule.origin === "decision" && <small>decision</small>}
            {rule.origin === "edited_starter" && <span className="edited">edited</span>}
            <span className={rule.active ? `chip ${rule.severity}` : "chip"}>
              {rule.active ? rule.severity : "off"}
            </span>
          </summary>
          {isOpen && <Markdown text={`${rule.rationale} ${rule.suggestion}\n\n${examples}`} />}
          <RuleActions rule={rule} />
        </details>
        <FormsOf id={rule.rule_id} />
      </div>
    </div>
  );
}

/** Return the weaknesses that a rule guards against, such as "CWE-79, CWE-80". */
export function cweNames(rule: Rule): string {
  return rule.cwe.map((number) => `CWE-${number}`).join(", ");
}

/** The switch that turns one rule off or on. It moves at once, and moves back if the server refuses. */
function RuleSwitch({ rule }: RuleProps) {
  const [pending, setPending] = useState<boolean | null>(null);
  const isOn = pending ?? rule.active;

  async function turn(active: boolean) {
    if (pending !== null) return;
    setPending(active);
    const tags = { active: String(active) };
    await act(callOperation("tag", { id: `.standard/${rule.rule_id}`, tags }));
    setPending(null);
  }

  return (
    <input
      type="checkbox"
      role="switch"
      aria-label={`Enforce ${rule.rule_id}`}
      aria-checked={isOn}
      aria-keyshortcuts="x"
      checked={isOn}
      disabled={!may("change dot-prefixed items")}
      onChange={(event) => turn(event.target.checked)}
    />
  );
}

/** The ways to change a rule, which depend on where it is written, and a link to that place. */
function RuleActions({ rule }: RuleProps) {
  const { item: document } = useItem(rule.origin === "file" ? rule.source : null);
  const file = rule.origin === "file" ? (document?.path ?? rule.source) : null;
  const kind = rule.origin === "decision" ? "decision" : "rule";
  return (
    <div className="entry-actions">
      <EditButton target={{ kind, id: rule.rule_id, source: rule.source }} file={file} />
      <Link to={itemUrl(rule.source)} className="button quiet">
        Open its source
      </Link>
      {rule.origin === "edited_starter" && may("change dot-prefixed items") && <ResetButton rule={rule} />}
    </div>
  );
}

/** The button that gives an edited starter rule its built-in text again. */
function ResetButton({ rule }: RuleProps) {
  const { item } = useItem(rule.source);

  function reset() {
    // Emptied, the item follows the built-in rule again. Unlike deleting it, that keeps its switch and its history.
    const emptied = { id: rule.source, title: rule.rule_id, content: "", if_version: item?.version };
    return act(callOperation("put", emptied));
  }

  return (
    <AskFirstButton
      label="Reset"
      icon={RotateCcw}
      shortcut="r"
      question="Go back to the built-in text?"
      answer="Reset to the built-in rule"
      onAgree={reset}
    >
      The edited one stays in its history.
    </AskFirstButton>
  );
}

/** Return code in some language below a label as Markdown, or "" if there is no code. */
function exampleMarkdown(label: string, code: string | null, language: string): string {
  if (!code) return "";
  return `**${label}**\n\n${CODE_FENCE}${language}\n${code}\n${CODE_FENCE}\n\n`;
}
