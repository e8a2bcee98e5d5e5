/** Saving what the server has written as a file on the user's machine. */

/** How long the browser is given to start reading a download. */
const RELEASE_DELAY_MS = 60_000;

/** Have the browser download some content under a name. A text is saved as UTF-8. */
export function download(filename: string, mediaType: string, content: BlobPart) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: mediaType }));
  link.download = filename;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), RELEASE_DELAY_MS);
}
