/** The item whose text is in the editor. */

import { Facet } from "@codemirror/state";

/** The item's id, from which the text's links are resolved. */
export const editedItemId = Facet.define<string, string>({ combine: (ids) => ids[0] ?? "" });
