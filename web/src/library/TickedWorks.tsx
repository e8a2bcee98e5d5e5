/** What can be done with the ticked works: asking them, comparing them and exporting them. */

import { Download } from "lucide-react";
import type { FormEvent } from "react";
import { callOperation } from "../api/client";
import type { Reply } from "../api/types";
import { askNow } from "../chat/asking";
import { liveTurn } from "../chat/conversation";
import { SourceChips } from "../chat/SourceChips";
import { Button } from "../components/Button";
import { formatCount } from "../format/numbers";
import { errorMessage, notify, notifyError } from "../state/notices";
import { Store, useStore } from "../state/store";
import { compare } from "./comparison";
import { download } from "./download";
import { ticks } from "./ticks";

type ReferenceFormat = Reply<"export_works">["format"];

const FILES: Record<ReferenceFormat, { name: string; mediaType: string }> = {
  bibtex: { name: "references.bib", mediaType: "application/x-bibtex" },
  "csl-json": { name: "references.json", mediaType: "application/json" },
};

/** The text in the question box, which stays while a paper is looked at. */
const typedQuestion = new Store("");

/** A bar at the foot of the table, with the ticked works, a box for a question and the exports. */
export function TickedWorks() {
  const sources = useStore(ticks);
  const question = useStore(typedQuestion);
  const isChatBusy = useStore(liveTurn) !== null;
  if (sources.length === 0) return null;
  const ids = sources.map((source) => source.id);
  const asked = question.trim();

  function ask(event: FormEvent) {
    event.preventDefault();
    askNow(sources, asked);
  }

  return (
    <section className="ticked-works" aria-label="Ticked works">
      <SourceChips
        label="Ticked"
        lead={`${formatCount(sources.length, "work")} ticked`}
        clearLabel="Untick all"
        sources={sources}
        onChange={(kept) => ticks.set(kept)}
      />
      <form className="row wrap" onSubmit={ask}>
        <input
          aria-label="Question"
          placeholder="A question for these works"
          value={question}
          onChange={(event) => typedQuestion.set(event.target.value)}
        />
        <button type="submit" className="button primary" disabled={!asked || isChatBusy}>
          Ask
        </button>
        <Button disabled={!asked} title="See what each says, side by side" onClick={() => compare(asked, ids)}>
          Compare
        </Button>
        <Button icon={Download} onClick={() => exportWorks(ids, "bibtex")}>
          BibTeX
        </Button>
        <Button icon={Download} onClick={() => exportWorks(ids, "csl-json")}>
          CSL-JSON
        </Button>
      </form>
    </section>
  );
}

/** Download the records of some works, and show any warnings about them. */
async function exportWorks(ids: string[], format: ReferenceFormat) {
  try {
    const exported = await callOperation("export_works", { ids, format });
    download(FILES[format].name, FILES[format].mediaType, exported.text);
    notify([`Exported ${formatCount(exported.count, "work")}.`, ...exported.warnings].join("\n"));
  } catch (error) {
    notifyError(errorMessage(error));
  }
}
