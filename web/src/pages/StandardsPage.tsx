/** The page of the team's coding standards. */

import { useEffect, useState } from "react";
import { useOperation } from "../api/cache";
import type { Reply } from "../api/types";
import { tryOperation } from "../api/write";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { WhenLoaded } from "../components/WhenLoaded";
import { Markdown } from "../markdown/Markdown";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { NoMatches, useSearchBox } from "./listing";

/** Four backticks, so that an example can itself hold a fence of three. */
const CODE_FENCE = "````";

type RuleList = Reply<"get_standards">;
type Rule = RuleList["standards"][number];

/** The rules that match the search box, in a section for each domain. */
export function StandardsPage() {
  const { searchText, searchBox } = useSearchBox("Filter the rules");
  const query = useOperation("get_standards", {});

  function renderRules({ standards, switched_off }: RuleList) {
    const allRules = [...standards, ...switched_off].sort((one, other) => (one.rule_id < other.rule_id ? -1 : 1));
    const matching = allRules.filter((rule) => matchesSearch(rule, searchText));
    if (matching.length === 0) return <NoMatches />;
    const rulesByDomain = Map.groupBy(matching, (rule) => rule.domain);
    return Array.from(rulesByDomain, ([domain, rules]) => (
      <Section key={domain} title={domain}>
        {rules.map((rule) => (
          <RuleRow key={rule.rule_id} rule={rule} />
        ))}
      </Section>
    ));
  }

  return (
    <Page title="Standards" description="The rules that reviews hold code to." tools={searchBox}>
      <WhenLoaded query={query}>{renderRules}</WhenLoaded>
    </Page>
  );
}

type RuleRowProps = { rule: Rule };

/** A rule's switch, and its id, title and severity, which unfold to show its rationale and examples. */
function RuleRow({ rule }: RuleRowProps) {
  const examples =
    exampleMarkdown("Bad", rule.bad, rule.bad_language) + exampleMarkdown("Good", rule.good, rule.good_language);
  return (
    <div className={rule.active ? "switched" : "switched off"}>
      <RuleSwitch rule={rule} />
      <details className="rule grow">
        <summary className="row">
          <code>{rule.rule_id}</code>
          <span className="grow">{rule.rule_title}</span>
          {rule.cwe.length > 0 && <small>{cweNames(rule)}</small>}
          {rule.machine_checked && <small>machine check</small>}
          {rule.active ? (
            <span className={`chip ${rule.severity}`}>{rule.severity}</span>
          ) : (
            <span className="chip">off</span>
          )}
        </summary>
        <Markdown text={`${rule.rationale} ${rule.suggestion}\n\n${examples}`} />
        <Link to={itemUrl(rule.source)}>Open its source</Link>
      </details>
    </div>
  );
}

/** The switch that turns one rule off or on. It moves at once, and moves back if the server refuses. */
function RuleSwitch({ rule }: RuleRowProps) {
  const [isOn, setIsOn] = useState(rule.active);
  useEffect(() => setIsOn(rule.active), [rule.active]);

  async function turn(active: boolean) {
    setIsOn(active);
    const reply = await tryOperation("tag", { id: `.standard/${rule.rule_id}`, tags: { active: String(active) } });
    if (!reply) setIsOn(rule.active);
  }

  return (
    <input
      type="checkbox"
      role="switch"
      aria-label={`Enforce ${rule.rule_id}`}
      aria-checked={isOn}
      checked={isOn}
      onChange={(event) => turn(event.target.checked)}
    />
  );
}

/** Return the weaknesses that a rule guards against, such as "CWE-79, CWE-80". */
function cweNames(rule: Rule): string {
  return rule.cwe.map((number) => `CWE-${number}`).join(", ");
}

/** Return whether a rule's id, title, weaknesses or rationale hold a text, in any case. */
function matchesSearch(rule: Rule, searchText: string): boolean {
  const ruleText = `${rule.rule_id} ${rule.rule_title} ${cweNames(rule)} ${rule.rationale}`;
  return ruleText.toLowerCase().includes(searchText.toLowerCase());
}

/** Return code in some language below a label as Markdown, or "" if there is no code. */
function exampleMarkdown(label: string, code: string | null, language: string): string {
  if (!code) return "";
  return `**${label}**\n\n${CODE_FENCE}${language}\n${code}\n${CODE_FENCE}\n\n`;
}
