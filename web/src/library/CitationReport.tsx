/** What checking a note's citations has found. */

import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useOperation } from "../api/cache";
import type { Reply, Schema } from "../api/types";
import { IconButton } from "../components/Button";
import { WhenLoaded } from "../components/WhenLoaded";
import { formatCount } from "../format/numbers";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";

type Check = Reply<"check_citations">;
type Quotation = Schema<"CheckedQuotation">;
type ShowLine = (line: number) => void;

const VERDICTS: Record<Quotation["status"], { label: string; tone: string }> = {
  absent: { label: "Not found", tone: "error" },
  other_page: { label: "Wrong page", tone: "error" },
  unchecked: { label: "Not checked", tone: "warning" },
  confirmed: { label: "Confirmed", tone: "good" },
};

type CitationReportProps = { noteId: string; onShowLine: ShowLine; onClose: () => void };

/** The problems, then what could not be checked, then what was confirmed. Each save makes it again. */
export function CitationReport({ noteId, onShowLine, onClose }: CitationReportProps) {
  const query = useOperation("check_citations", { id: noteId });
  return (
    <section className="citation-report" aria-label="Citation check">
      <div className="row">
        <strong className="grow" role="status">
          {query.data ? summarise(query.data) : "Citations"}
        </strong>
        <IconButton icon={X} label="Close the check" onClick={onClose} />
      </div>
      <WhenLoaded query={query}>{(check) => <Findings check={check} onShowLine={onShowLine} />}</WhenLoaded>
    </section>
  );
}

type FindingsProps = { check: Check; onShowLine: ShowLine };

/** A row for each unknown key and each quotation. Those that are confirmed are folded away. */
function Findings({ check, onShowLine }: FindingsProps) {
  function rowsWith(status: Quotation["status"]) {
    const quotations = check.quotations.filter((quotation) => quotation.status === status);
    return quotations.map((quotation) => (
      <QuotationRow key={check.quotations.indexOf(quotation)} quotation={quotation} onShowLine={onShowLine} />
    ));
  }

  return (
    <>
      {check.warnings.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
      <ul>
        {check.unknown_keys.map(({ key, line, near }) => (
          <Finding key={`${line} ${key}`} label="Unknown key" tone="error" line={line} onShowLine={onShowLine}>
            No work has the key @{key}. {near.length > 0 && `Did you mean @${near.join(" or @")}?`}
          </Finding>
        ))}
        {rowsWith("absent")}
        {rowsWith("other_page")}
        {rowsWith("unchecked")}
      </ul>
      {check.confirmed > 0 && (
        <details>
          <summary>Confirmed quotations</summary>
          <ul>{rowsWith("confirmed")}</ul>
        </details>
      )}
    </>
  );
}

type QuotationRowProps = { quotation: Quotation; onShowLine: ShowLine };

/** A quotation and its verdict, with a link to where the work has those words or the nearest to them. */
function QuotationRow({ quotation, onShowLine }: QuotationRowProps) {
  const { line, text, key, message, nearest, source, work, page } = quotation;
  const place = source ? { page, quote: nearest ?? text } : null;
  const id = source ?? work;
  return (
    <Finding {...VERDICTS[quotation.status]} line={line} onShowLine={onShowLine}>
      <q>{text}</q> {message}{" "}
      {nearest && (
        <>
          The nearest wording is <q>{nearest}</q>{" "}
        </>
      )}
      {id && <Link to={itemUrl(id, place)}>Open @{key}</Link>}
    </Finding>
  );
}

type FindingProps = { label: string; tone: string; line: number; onShowLine: ShowLine; children: ReactNode };

/** One row of the report: a verdict, a button that goes to its line, and what there is to say. */
function Finding({ label, tone, line, onShowLine, children }: FindingProps) {
  return (
    <li>
      <span className={`chip ${tone}`}>{label}</span>{" "}
      <button type="button" onClick={() => onShowLine(line)}>
        Line {line}
      </button>{" "}
      {children}
    </li>
  );
}

/** Return a check's counts as a sentence. */
function summarise(check: Check): string {
  const counts = [formatCount(check.citations, "citation"), formatCount(check.problems, "problem")];
  counts.push(`${formatCount(check.confirmed, "quotation")} confirmed`);
  if (check.unchecked > 0) counts.push(`${check.unchecked} not checked`);
  return `${counts.join(", ")}.`;
}
