/** The page on which flows are edited and tried out. */

import { History } from "lucide-react";
import { useItem, useOperation } from "../api/cache";
import { AutosaveInput } from "../components/AutosaveInput";
import { IconButton } from "../components/Button";
import { Page } from "../components/Page";
import { WhenLoaded } from "../components/WhenLoaded";
import { currentUrl, navigate } from "../navigation/router";
import { itemUrl } from "../navigation/urls";
import { useStore } from "../state/store";
import { FlowEditor } from "./FlowEditor";

/** What the id of a flow's state doc starts with. The flow's name follows it. */
const STATE_DOC_PREFIX = ".state/";
const DEFAULT_FLOW = "after-write";

/** The editor for the flow that the address names, with controls that open another flow or start a new one. */
export function FlowsPage() {
  const name = useStore(currentUrl).searchParams.get("name") ?? DEFAULT_FLOW;
  const names = useFlowNames(name);
  const id = STATE_DOC_PREFIX + name;
  const { query, item } = useItem(id);
  const tools = (
    <div className="row">
      {item && item.version > 0 && (
        <IconButton icon={History} label="History and deletion" onClick={() => navigate(itemUrl(item.id))} />
      )}
      <select aria-label="Flow" value={name} onChange={(event) => openFlow(event.target.value)}>
        {names.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
      <AutosaveInput aria-label="New flow" placeholder="Name a new flow" value="" onSave={openNewFlow} />
    </div>
  );
  return (
    <Page title="Flows" description="How items are processed and retrieved." tools={tools}>
      <WhenLoaded query={query}>
        {() => <FlowEditor key={name} id={id} savedText={item?.content} savedVersion={item?.version ?? 0} />}
      </WhenLoaded>
    </Page>
  );
}

/** Return the names of all the flows in order, including the current one, which may not have been saved yet. */
function useFlowNames(currentName: string): string[] {
  const query = useOperation("list_items", { prefix: STATE_DOC_PREFIX, include_hidden: true, limit: 500 });
  const stateDocs = query.data?.results ?? [];
  const names = new Set(stateDocs.map((stateDoc) => stateDoc.id.slice(STATE_DOC_PREFIX.length)));
  names.add(currentName);
  return [...names].sort();
}

/** Go to a flow. */
function openFlow(name: string) {
  navigate(`/flows?name=${encodeURIComponent(name)}`);
}

/** Go to the flow with a name that was typed, unless that is blank. */
function openNewFlow(typedName: string) {
  const name = typedName.trim();
  if (name) openFlow(name);
}
