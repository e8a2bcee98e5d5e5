import { useOp } from "../api";
import { Doubts } from "../focus/Evidence";
import { itemUrl, Link } from "../router";
import { Empty, Loaded, Page } from "../ui";
import { nameOf, plain } from "../words";

export function Stale() {
  return (
    <Page title="Stale" about="What rests on evidence that has changed.">
      <Loaded query={useOp("stale", { limit: 200 })}>
        {({ results }) =>
          results.length === 0 ? (
            <Empty title="Nothing is stale">
              Name a file or a function in backticks, and the note shows up here when that code changes.
            </Empty>
          ) : (
            results.map((each) => (
              <article key={each.id} className="card">
                <Link to={itemUrl(each.id)}>
                  <h2>{nameOf(each)}</h2>
                </Link>
                {each.title && <p className="faint">{plain(each.summary)}</p>}
                <Doubts id={each.id} stale={each.stale} />
              </article>
            ))
          )
        }
      </Loaded>
    </Page>
  );
}
