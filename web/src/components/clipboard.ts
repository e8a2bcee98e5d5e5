/** Reading what has been pasted. */

/** Return the files that are pasted, but not the picture that word processors and spreadsheets add to copied text. */
export function pastedFiles({ clipboardData }: { clipboardData: DataTransfer | null }): File[] {
  if (!clipboardData) return [];
  const { types, files } = clipboardData;
  const isCopiedText = types.includes("text/plain") && types.includes("text/html");
  return isCopiedText ? [] : Array.from(files);
}
