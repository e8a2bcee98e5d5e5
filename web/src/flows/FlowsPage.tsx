/** The page on which flows are edited and tried out. */

import { History } from "lucide-react";
import { useEffect } from "react";
import { may } from "../account/permissions";
import { useItem, useOperation } from "../api/cache";
import { AutosaveInput } from "../components/AutosaveInput";
import { IconButton } from "../components/Button";
import { Page } from "../components/Page";
import { WhenLoaded } from "../components/WhenLoaded";
import { Link } from "../navigation/Link";
import { currentUrl, navigate, redirect } from "../navigation/router";
import { itemUrl } from "../navigation/urls";
import { PersistentStore, useStore } from "../state/store";
import { FlowEditor } from "./FlowEditor";
import { flowDrafts } from "./flowDrafts";
import { flowName, flowUrl, STATE_DOC_PREFIX } from "./names";

/** The name of the flow that was open last, which opens again when the address names none. */
const lastOpened = new PersistentStore("last-flow", "after-write");

/** The editor for the flow that the address names, with controls that open another flow or start a new one. */
export function FlowsPage() {
  const id = useOpenFlowId();
  const drafts = useStore(flowDrafts.entries);
  const query = useOperation("list_items", { prefix: STATE_DOC_PREFIX, include_hidden: true, limit: 500 });
  const savedIds = query.data?.results.map((stateDoc) => stateDoc.id) ?? [];
  const allIds = [...new Set([...savedIds, ...drafts.keys(), id])].sort();
  const open = useItem(id);
  const tools = (
    <div className="row flow-tools">
      {open.item && open.item.version > 0 && (
        <IconButton icon={History} label="History and deletion" onClick={() => navigate(itemUrl(id))} />
      )}
      <select
        aria-label="Flow"
        value={flowName(id)}
        onChange={(event) => navigate(flowUrl(STATE_DOC_PREFIX + event.target.value))}
      >
        {allIds.map((each) => (
          <option key={each} value={flowName(each)}>
            {drafts.has(each) ? `${flowName(each)} (unsaved)` : flowName(each)}
          </option>
        ))}
      </select>
      {may("change dot-prefixed items") && (
        <AutosaveInput aria-label="New flow" placeholder="Name a new flow" value="" onSave={openNewFlow} />
      )}
    </div>
  );
  return (
    <Page title="Flows" description="How items are processed and retrieved." tools={tools}>
      <FlowLinks label="Unsaved" ids={[...drafts.keys()].filter((each) => each !== id)} />
      <FlowLinks label="Fragments" ids={savedIds.filter((each) => each.startsWith(`${id}/`))} />
      <FlowLinks label="Adds to" ids={savedIds.filter((each) => id.startsWith(`${each}/`))} />
      <WhenLoaded query={open.query}>{() => <FlowEditor key={id} id={id} saved={open.item} />}</WhenLoaded>
    </Page>
  );
}

type FlowLinksProps = { label: string; ids: string[] };

/** A line of links to some flows. It shows nothing if there are none. */
function FlowLinks({ label, ids }: FlowLinksProps) {
  if (ids.length === 0) return null;
  return (
    <nav className="row wrap flow-links" aria-label={label}>
      <small>{label}</small>
      {ids.map((id) => (
        <Link key={id} to={flowUrl(id)} className="chip">
          <span className="clip">{flowName(id)}</span>
        </Link>
      ))}
    </nav>
  );
}

/** Return the id of the flow to show, and see that the address names it, so that Back returns to it. */
function useOpenFlowId(): string {
  const named = useStore(currentUrl).searchParams.get("name");
  const name = named ?? lastOpened.get();
  useEffect(() => {
    lastOpened.set(name);
    if (!named) redirect(flowUrl(STATE_DOC_PREFIX + name));
  }, [name, named]);
  return STATE_DOC_PREFIX + name;
}

/** Go to the flow with a name that was typed, unless that is blank. */
function openNewFlow(typedName: string) {
  const name = typedName.trim();
  if (name) navigate(flowUrl(STATE_DOC_PREFIX + name));
}
