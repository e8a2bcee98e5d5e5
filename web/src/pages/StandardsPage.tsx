/** The page of the team's coding standards. */

import { useOperation } from "../api/cache";
import type { Reply } from "../api/types";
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

  function renderRules({ standards }: RuleList) {
    const matching = standards.filter((rule) => matchesSearch(rule, searchText));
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

/** A rule's id, title and severity, which unfold to show its rationale and examples. */
function RuleRow({ rule }: RuleRowProps) {
  const examples = exampleMarkdown("Bad", rule.bad) + exampleMarkdown("Good", rule.good);
  return (
    <details className="rule">
      <summary className="row">
        <code>{rule.rule_id}</code>
        <span className="grow">{rule.rule_title}</span>
        {rule.machine_checked && <small>machine check</small>}
        <span className={`chip ${rule.severity}`}>{rule.severity}</span>
      </summary>
      <Markdown text={`${rule.rationale} ${rule.suggestion}\n\n${examples}`} />
      <Link to={itemUrl(rule.source)}>Open its source</Link>
    </details>
  );
}

/** Return whether a rule's id, title or rationale holds a text, in any case. */
function matchesSearch(rule: Rule, searchText: string): boolean {
  const ruleText = `${rule.rule_id} ${rule.rule_title} ${rule.rationale}`;
  return ruleText.toLowerCase().includes(searchText.toLowerCase());
}

/** Return Python code below a label as Markdown, or "" if there is no code. */
function exampleMarkdown(label: string, code: string | null): string {
  if (!code) return "";
  return `**${label}**\n\n${CODE_FENCE}python\n${code}\n${CODE_FENCE}\n\n`;
}
