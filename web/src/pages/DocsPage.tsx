/** The page of the docs that agents have written. */

import { useOperation } from "../api/cache";
import type { Reply } from "../api/types";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { WhenLoaded } from "../components/WhenLoaded";
import { formatTime } from "../format/numbers";
import { joinFacts } from "../format/text";
import { EntryList } from "../knowledge/EntryList";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { EmptyList } from "./EmptyList";
import { useSearchBox } from "./filters";
import { hasWords } from "./matching";
import { usePaging } from "./usePaging";

type DocList = Reply<"docs_list">;
type Doc = DocList["results"][number];

/** The docs that match the search box, in a section for each folder. */
export function DocsPage() {
  const { searchText, searchBox } = useSearchBox("Filter the docs");
  const isFiltered = searchText !== "";
  const { limit, renderShowMore } = usePaging(isFiltered);
  const listing = useOperation("docs_list", { limit }, { keepPrevious: true });

  function renderDocs({ results, count }: DocList) {
    const matching = results.filter((doc) => hasWords([doc.path, doc.title], searchText));
    const docsByFolder = Map.groupBy(matching, folderLabel);
    return (
      <>
        {matching.length === 0 && <EmptyList isFiltered={isFiltered} noun="docs" tool="docs_write" />}
        {Array.from(docsByFolder, ([folder, docs]) => (
          <FolderSection key={folder} title={folder} docs={docs} />
        ))}
        {renderShowMore(count)}
      </>
    );
  }

  return (
    <Page
      title="Docs"
      description="What the team's agents have written up. Indexed files are in the list on the left."
      tools={searchBox}
    >
      <EntryList hints={{ Enter: "open" }}>
        <WhenLoaded query={listing}>{renderDocs}</WhenLoaded>
      </EntryList>
    </Page>
  );
}

type FolderSectionProps = { title: string; docs: Doc[] };

/** Links to the docs of one folder. */
function FolderSection({ title, docs }: FolderSectionProps) {
  return (
    <Section title={title}>
      <ul className="rows">
        {docs.map((doc) => (
          <li key={doc.id} className="row" data-entry={doc.id} tabIndex={-1}>
            <Link to={itemUrl(doc.id)} className="clip grow" aria-keyshortcuts="Enter">
              {doc.title}
            </Link>
            <small>
              version {doc.version} · {formatTime(doc.updated)}
            </small>
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** Return a doc's project and folder, as the heading that it is listed under. */
function folderLabel(doc: Doc): string {
  const folder = doc.path.replace(/\/[^/]*$/, "");
  return joinFacts([doc.project, folder]);
}
