/** The team's decisions, errors, standards and docs. */

import { ThumbsDown, ThumbsUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useOp } from "../api";
import { Doubts } from "../focus/Evidence";
import { itemUrl, Link } from "../router";
import { Markdown } from "../text/Markdown";
import { Button, Empty, Loaded, Page, Section, useSettled } from "../ui";
import { counted, when } from "../words";

/** A page's search box, and how much of its list has been asked for. */
function useListing(label: string) {
  const [typed, setTyped] = useState("");
  const [limit, setLimit] = useState(50);
  return {
    words: useSettled(typed.trim(), 200),
    limit,
    box: (
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
    ),
    more: (count: number) =>
      count === limit && limit < 1000 && <Button onClick={() => setLimit(Math.min(limit * 4, 1000))}>Show more</Button>,
  };
}

function None({ words, tool, children }: { words: string; tool: string; children: ReactNode }) {
  if (words) return <Empty title="Nothing matches">Try other words.</Empty>;
  return (
    <Empty title={`No ${children} yet`}>
      A coding agent adds them with <code>{tool}</code>. To connect one, run{" "}
      <code>lorewell mcp --print-config claude-code</code>.
    </Empty>
  );
}

export function Decisions() {
  const { words, limit, box, more } = useListing("Look for a precedent");
  const listed = useOp("list_decisions", { limit }, true);
  const found = useOp("check_decision", words ? { topic: words, limit: 20 } : null, true).data?.decisions;
  return (
    <Page title="Decisions" about="What was chosen, and why." tools={box}>
      <Loaded query={listed}>
        {({ results, count }) => {
          const shown = (words && found) || results;
          if (shown.length === 0)
            return (
              <None words={words} tool="record_decision">
                decisions
              </None>
            );
          return (
            <>
              {shown.map((each) => (
                <article key={each.id} className={each.superseded_by ? "card past" : "card"}>
                  <div className="row">
                    <Link to={itemUrl(each.id)} className="grow">
                      <h2>{each.topic || each.id}</h2>
                    </Link>
                    {each.superseded_by && (
                      <Link to={itemUrl(each.superseded_by)} className="chip">
                        Superseded
                      </Link>
                    )}
                    <small>{[each.project, each.author, each.date].filter(Boolean).join(" · ")}</small>
                  </div>
                  <Markdown text={each.decision} />
                  {each.rationale && <p className="faint">{each.rationale}</p>}
                  {each.alternatives.length > 0 && <small>Instead of: {each.alternatives.join("; ")}</small>}
                  {each.check && !each.superseded_by && <small>Reviews enforce it.</small>}
                  {!each.superseded_by && <Doubts id={each.id} stale={each.stale} />}
                </article>
              ))}
              {!words && more(count)}
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

export function Errors() {
  const { words, limit, box, more } = useListing("Paste an error");
  const listed = useOp("list_errors", { limit }, true);
  const found = useOp("search_error", words ? { error_message: words, limit: 20 } : null, true).data?.results;
  return (
    <Page title="Errors" about="What has gone wrong before, and what worked." tools={box}>
      <Loaded query={listed}>
        {({ results, count }) => {
          const errors = [...Map.groupBy((words && found) || results, (each) => each.id.split("/")[0])];
          if (errors.length === 0)
            return (
              <None words={words} tool="record_error_solution">
                errors
              </None>
            );
          return (
            <>
              {errors.map(([key, solutions]) => (
                <article key={key} className="card">
                  <pre>{solutions[0]?.error_message}</pre>
                  {solutions
                    .toSorted((a, b) => b.worked - b.failed - (a.worked - a.failed))
                    .map(({ id, solution, worked, failed, stale }) => (
                      <div key={id} className="row">
                        {stale.length > 0 && <span className="chip">Stale</span>}
                        <Link to={itemUrl(id)} className={failed > worked ? "grow faint" : "grow"}>
                          {solution.slice(0, 400)}
                        </Link>
                        {worked > 0 && (
                          <span className="chip good">
                            <ThumbsUp size={12} aria-hidden /> worked {counted(worked, "time")}
                          </span>
                        )}
                        {failed > 0 && (
                          <span className="chip error">
                            <ThumbsDown size={12} aria-hidden /> failed {counted(failed, "time")}
                          </span>
                        )}
                      </div>
                    ))}
                </article>
              ))}
              {!words && more(count)}
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

export function Standards() {
  const { words, box } = useListing("Filter the rules");
  const example = (label: string, code: string | null) =>
    code ? `**${label}**\n\n\`\`\`\`python\n${code}\n\`\`\`\`\n\n` : "";
  return (
    <Page title="Standards" about="The rules that reviews hold code to." tools={box}>
      <Loaded query={useOp("get_standards", {})}>
        {({ standards }) => {
          const shown = standards.filter((rule) =>
            `${rule.rule_id} ${rule.rule_title} ${rule.rationale}`.toLowerCase().includes(words.toLowerCase()),
          );
          if (shown.length === 0) return <Empty title="Nothing matches">Try other words.</Empty>;
          return [...Map.groupBy(shown, (rule) => rule.domain)].map(([domain, rules]) => (
            <Section key={domain} title={domain}>
              {rules.map((rule) => (
                <details key={rule.rule_id} className="rule">
                  <summary className="row">
                    <code>{rule.rule_id}</code>
                    <span className="grow">{rule.rule_title}</span>
                    {rule.machine_checked && <small>machine check</small>}
                    <span className={`chip ${rule.severity}`}>{rule.severity}</span>
                  </summary>
                  <Markdown
                    text={`${rule.rationale} ${rule.suggestion}\n\n${example("Bad", rule.bad)}${example("Good", rule.good)}`}
                  />
                  <Link to={itemUrl(rule.source)}>Open its source</Link>
                </details>
              ))}
            </Section>
          ));
        }}
      </Loaded>
    </Page>
  );
}

export function Docs() {
  const { words, limit, box, more } = useListing("Filter the docs");
  return (
    <Page
      title="Docs"
      about="What the team's agents have written up. Indexed files are in the list on the left."
      tools={box}
    >
      <Loaded query={useOp("docs_list", { limit }, true)}>
        {({ results, count }) => {
          const shown = results.filter((doc) => `${doc.path} ${doc.title}`.toLowerCase().includes(words.toLowerCase()));
          const folders = Map.groupBy(shown, (doc) =>
            [doc.project, doc.path.replace(/\/[^/]*$/, "")].filter(Boolean).join(" · "),
          );
          return (
            <>
              {shown.length === 0 && (
                <None words={words} tool="docs_write">
                  docs
                </None>
              )}
              {[...folders].map(([folder, docs]) => (
                <Section key={folder} title={folder}>
                  <ul className="rows">
                    {docs.map((doc) => (
                      <li key={doc.id} className="row">
                        <Link to={itemUrl(doc.id)} className="clip grow">
                          {doc.title}
                        </Link>
                        <small>
                          version {doc.version} · {when(doc.updated)}
                        </small>
                      </li>
                    ))}
                  </ul>
                </Section>
              ))}
              {more(count)}
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
