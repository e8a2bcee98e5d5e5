/** What each of some works says on one question, side by side. */

import { Download, X } from "lucide-react";
import { useEffect, useRef } from "react";
import type { Schema } from "../api/types";
import { Button, IconButton } from "../components/Button";
import { formatCount, formatPage } from "../format/numbers";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { useStore } from "../state/store";
import { type Comparison, compare, shownComparison } from "./comparison";
import { download } from "./download";

type Source = Schema<"ComparedSource">;

const STANCES = {
  supports: { label: "Supports", tone: "good" },
  contradicts: { label: "Contradicts", tone: "error" },
  neither: { label: "Neither", tone: "" },
};
const LACKS = { silent: "Silent", not_held: "Full text not held", not_read: "Not read", found: "" };
const FILES = [
  { format: "csv", label: "CSV", name: "comparison.csv", mediaType: "text/csv" },
  { format: "markdown", label: "Markdown", name: "comparison.md", mediaType: "text/markdown" },
] as const;
/** The most works that the user is offered to have read in one comparison. */
const MAX_READ = 200;

/** The latest comparison under its question, with its downloads. It takes the focus when one is asked for. */
export function ComparisonSection() {
  const shown = useStore(shownComparison);
  const section = useRef<HTMLElement>(null);
  const isWorking = shown !== null && !shown.result && !shown.failure;
  useEffect(() => {
    if (isWorking) section.current?.focus();
  }, [isWorking]);
  if (!shown) return null;

  const { question, ids, result, failure } = shown;
  const hasUnread = result?.sources.some((source) => source.finding === "not_read");
  return (
    <section ref={section} className="comparison stack" aria-label="Comparison" tabIndex={-1}>
      <div className="row wrap">
        <h2 className="grow">{question}</h2>
        {hasUnread && ids.length <= MAX_READ && (
          <Button onClick={() => compare(question, ids, ids.length)}>Read all {ids.length}</Button>
        )}
        {result && <Downloads comparison={result} />}
        <IconButton icon={X} label="Close the comparison" onClick={() => shownComparison.set(null)} />
      </div>
      {isWorking && <p role="status">Reading {formatCount(ids.length, "work")}…</p>}
      {failure && (
        <p className="alert" role="alert">
          {failure}
        </p>
      )}
      {result && <Columns comparison={result} />}
    </section>
  );
}

type ComparisonProps = { comparison: Comparison };

/** A button for each form in which a comparison can be saved. */
function Downloads({ comparison }: ComparisonProps) {
  return FILES.map(({ format, label, name, mediaType }) => (
    <Button key={format} icon={Download} onClick={() => download(name, mediaType, comparison.tables[format] ?? "")}>
      {label}
    </Button>
  ));
}

/** The works that say something side by side, then those that do not, and then what the comparison did not do. */
function Columns({ comparison }: ComparisonProps) {
  function renderColumns(findings: Source["finding"][]) {
    const sources = comparison.sources.filter((source) => findings.includes(source.finding));
    if (sources.length === 0) return null;
    return (
      <div className="sources">
        {sources.map((source) => (
          <SourceColumn key={source.id} source={source} />
        ))}
      </div>
    );
  }

  return (
    <>
      {renderColumns(["found"])}
      {renderColumns(["silent", "not_held"])}
      {comparison.model && (
        <small>The stances are the judgement of {comparison.model}. Each quotation was found in its source.</small>
      )}
      {comparison.warnings.map((warning) => (
        <small key={warning}>{warning}</small>
      ))}
    </>
  );
}

type SourceColumnProps = { source: Source };

/** One work: its stance with the words that it rests on, and its passages or why it has none. */
function SourceColumn({ source }: SourceColumnProps) {
  const { stance } = source;
  return (
    <article aria-label={source.label}>
      <header>
        <Link to={itemUrl(source.id)}>{source.label}</Link>
        {!source.label.includes(source.title) && <p className="faint">{source.title}</p>}
      </header>
      {stance && (
        <div className="stance">
          <span className={`chip ${STANCES[stance.verdict].tone}`}>{STANCES[stance.verdict].label}</span>
          <Quoted words={stance.quotation} />
        </div>
      )}
      {source.finding !== "found" && <span className="chip warning">{LACKS[source.finding]}</span>}
      {source.passages.map((passage) => (
        <Quoted key={`${passage.id} ${passage.page} ${passage.text}`} words={passage} />
      ))}
      {source.remarks.map((remark) => (
        <small key={remark}>{remark}</small>
      ))}
    </article>
  );
}

type QuotedProps = { words: Schema<"SourceWords"> };

/** A source's own words, with a link that opens it at them. */
function Quoted({ words }: QuotedProps) {
  return (
    <blockquote>
      {words.text}{" "}
      <Link to={itemUrl(words.id, { page: words.page, quote: words.text })}>
        {words.page ? formatPage(words.page, words.printed_page) : "Open"}
      </Link>
    </blockquote>
  );
}
