/** Naming an item in the activity log. */

import { flowUrl, STATE_DOC_PREFIX } from "../flows/names";
import { plainText } from "../format/plainText";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";

/** What to call the system items, by the start of their ids. The first that fits is used. */
const SYSTEM_NOUNS = {
  [STATE_DOC_PREFIX]: "the flow",
  ".tag/dimension/": "the dimension",
  ".tag/": "the tag",
  ".agent/": "the agent",
  ".prompt/": "the prompt",
  ".meta/": "the section",
};

type ItemNameProps = { id: string; title: string; exists?: boolean };

/** A link to an item by its title. One that is gone has no title and no link. */
export function ItemName({ id, title, exists = true }: ItemNameProps) {
  const name = systemName(id) || plainText(title) || fileName(id);
  if (!exists) return <span title={id}>{name || "an item that is now gone"}</span>;
  const url = id.startsWith(STATE_DOC_PREFIX) ? flowUrl(id) : itemUrl(id);
  return <Link to={url}>{name || "an untitled item"}</Link>;
}

/** Return a name such as "the flow after-write", or "" for an ordinary item. */
function systemName(id: string): string {
  for (const [prefix, noun] of Object.entries(SYSTEM_NOUNS)) {
    if (id.startsWith(prefix)) return `${noun} ${id.slice(prefix.length)}`;
  }
  return "";
}

/** Return the last segment of an id that is a path or a URL, or "" for any other id. */
function fileName(id: string): string {
  if (!id.includes("/")) return "";
  const lastSegment = id.split("/").findLast(Boolean) ?? "";
  try {
    return decodeURIComponent(lastSegment);
  } catch {
    return lastSegment;
  }
}
