/** The page of the team's coding standards. */

import { may } from "../account/permissions";
import { useOperation } from "../api/cache";
import type { Reply } from "../api/types";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { WhenLoaded } from "../components/WhenLoaded";
import { EntryList } from "../knowledge/EntryList";
import { NewButton } from "../knowledge/NewButton";
import { LooseForms } from "../knowledge/OpenForms";
import { cweNames, type Rule, RuleRow } from "../knowledge/RuleRow";
import { NoMatches } from "./EmptyList";
import { useChoice, useSearchBox } from "./filters";
import { hasWords } from "./matching";

const CHOICES = { all: "All", on: "On", off: "Off", ours: "The team's own" };
const DESCRIPTION = "The rules that reviews hold code to.";
const DESCRIPTION_FOR_MEMBER = `${DESCRIPTION} Only an owner can switch one, or change a built-in one.`;
const HINTS = { c: "write", e: "edit", x: "on or off", r: "reset", Enter: "unfold" };

/** The rules that match the search box and the filter, in a section for each domain. */
export function StandardsPage() {
  const { searchText, searchBox } = useSearchBox("Filter the rules");
  const { chosen, chooser } = useChoice(CHOICES, "all");
  const query = useOperation("get_standards", {});

  function isShown(rule: Rule): boolean {
    const choices = { all: true, on: rule.active, off: !rule.active, ours: rule.origin !== "starter" };
    return choices[chosen] && hasWords([rule.rule_id, rule.rule_title, cweNames(rule), rule.rationale], searchText);
  }

  function renderRules({ standards, switched_off }: Reply<"get_standards">) {
    const allRules = [...standards, ...switched_off].sort((one, other) => (one.rule_id < other.rule_id ? -1 : 1));
    const shown = allRules.filter(isShown);
    const rulesByDomain = Map.groupBy(shown, (rule) => rule.domain);
    return (
      <>
        <LooseForms kinds={["rule"]} shownIds={shown.map((rule) => rule.rule_id)} />
        {shown.length === 0 && <NoMatches />}
        {Array.from(rulesByDomain, ([domain, rules]) => (
          <Section key={domain} title={domain}>
            {rules.map((rule) => (
              <RuleRow key={rule.rule_id} rule={rule} />
            ))}
          </Section>
        ))}
      </>
    );
  }

  const tools = (
    <div className="list-tools">
      {searchBox}
      <NewButton kind="rule">New rule</NewButton>
    </div>
  );
  return (
    <Page
      title="Standards"
      description={may("change dot-prefixed items") ? DESCRIPTION : DESCRIPTION_FOR_MEMBER}
      tools={tools}
    >
      <div className="list-filters">{chooser}</div>
      <EntryList hints={HINTS}>
        <WhenLoaded query={query}>{renderRules}</WhenLoaded>
      </EntryList>
    </Page>
  );
}
