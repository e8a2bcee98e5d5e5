/** Showing a work: its PDF, its versions, the offers to join more, and the notes that cite it. */

import { FileText } from "lucide-react";
import { may } from "../account/permissions";
import { useOperation } from "../api/cache";
import type { Item, Schema } from "../api/types";
import { tryOperation } from "../api/write";
import { Button } from "../components/Button";
import { Section } from "../components/Section";
import { tagValues } from "../format/tags";
import { displayName, joinFacts } from "../format/text";
import { Link } from "../navigation/Link";
import { navigate } from "../navigation/router";
import { itemUrl } from "../navigation/urls";
import { notify } from "../state/notices";
import { CitedBySection } from "./CitedBySection";
import { isReference, mayBeWork } from "./status";

type Work = Schema<"WorkDetails">;
type ItemProps = { item: Item };

/** For a version, a link to its work. For a work whose PDF is another item, a button that opens that. */
export function WorkLead({ item }: ItemProps) {
  const work = useWork(item);
  if (!work) return null;
  if (work.id !== item.id) {
    return (
      <p className="item-lead">
        A version of <Link to={itemUrl(work.id)}>{displayName(work)}</Link>
        {work.key && ` (@${work.key})`}
      </p>
    );
  }
  const { pdf } = work;
  if (pdf === item.id || (!pdf && !isReference(item))) return null;
  return (
    <div className="row wrap">
      {pdf && (
        <Button icon={FileText} className="primary" onClick={() => navigate(itemUrl(pdf))}>
          Open the PDF
        </Button>
      )}
      <small>{joinFacts([work.key && `@${work.key}`, pdf ? "" : "Its PDF has not been added."])}</small>
    </div>
  );
}

/** The offers to join an item's work, its versions if the item stands for it, and what cites it. */
export function WorkSections({ item }: ItemProps) {
  const work = useWork(item);
  if (!work) return null;
  return (
    <>
      <JoinOffers work={work} />
      {work.id === item.id && <Versions work={work} />}
      <CitedBySection item={item} work={work} />
    </>
  );
}

/** Return the work of which an item is the record or a version. It is undefined for other items, and while it loads. */
function useWork(item: Item): Work | undefined {
  const isVersion = tagValues(item.tags, "same_work_as").length > 0;
  return useOperation("get_work", isVersion || mayBeWork(item) ? { id: item.id } : null).data;
}

type WorkProps = { work: Work };

/** A work's other versions, each with why it was joined and a button that parts it. */
function Versions({ work }: WorkProps) {
  if (work.versions.length === 0) return null;

  async function part(id: string, name: string) {
    const parted = await tryOperation("split_work", { id });
    if (parted) notify(`“${name}” is now a source of its own.`);
  }

  return (
    <Section title="Versions">
      <ul className="versions">
        {work.versions.map((version) => {
          const name = version.path ?? displayName(version);
          return (
            <li key={version.id} className="row wrap">
              <NameAndReason id={version.id} name={name} reason={version.reason} />
              {may("write notes") && (
                <Button aria-label={`Part ${name} from this work`} onClick={() => part(version.id, name)}>
                  Part
                </Button>
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

/** The items that may be this work, each with the buttons that accept and refuse that. */
function JoinOffers({ work }: WorkProps) {
  if (work.offers.length === 0 || !may("write notes")) return null;
  const ownIds = [work.id, ...work.versions.map((version) => version.id)];
  return (
    <Section title="Perhaps the same work">
      <ul className="versions">
        {work.offers.map(({ id, title, other_id, other_title, reason }) => {
          const candidate = ownIds.includes(id) ? { id: other_id, title: other_title } : { id, title };
          return (
            <li key={candidate.id} className="row wrap">
              <NameAndReason id={candidate.id} name={displayName(candidate)} reason={reason} />
              <Button onClick={() => tryOperation("join_works", { ids: [id, other_id] })}>Join</Button>
              <Button onClick={() => tryOperation("split_work", { id, other: other_id })}>Keep apart</Button>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

type NameAndReasonProps = { id: string; name: string; reason: string };

/** A link to an item, above why it is or may be a version. */
function NameAndReason({ id, name, reason }: NameAndReasonProps) {
  return (
    <div>
      <Link to={itemUrl(id)}>{name}</Link>
      <small>{reason}</small>
    </div>
  );
}
