/** The file that an item was read from. */

import { request } from "../api/client";
import type { Item } from "../api/types";
import { displayName } from "../format/text";
import { errorMessage, notifyError } from "../state/notices";

/** How long the browser is given to start saving a file. */
const SAVING_MS = 60_000;

/** Fetch an item's original. A link or an `img` could not send the token by itself. */
export async function fetchOriginal(id: string, signal?: AbortSignal): Promise<Blob> {
  const response = await request(`original?${new URLSearchParams({ id })}`, { signal });
  return response.blob();
}

/** Save an item's original PDF under its file's name, or else under its title. If that fails, show why. */
export async function downloadPdf(item: Item) {
  try {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await fetchOriginal(item.id));
    const fileName = (item.path ?? item.id).split("/").at(-1) ?? "";
    link.download = /\.pdf$/i.test(fileName) ? fileName : `${displayName(item)}.pdf`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), SAVING_MS);
  } catch (error) {
    notifyError(errorMessage(error));
  }
}
