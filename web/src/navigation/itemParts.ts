/** The selectors by which the parts of the open item are found on the page. */

/** The middle panel. It holds the focus for an item that is still loading. */
export const MIDDLE_PANEL = "main";
/** The area in which the item's header, text and sections scroll. */
export const ITEM_SCROLLER = "main .scroll:has(.item)";
export const PDF_PAGES = ".pdf-pages";
/** The item's content, whether it is being edited or read. */
export const ITEM_TEXT = "main .text";
export const CONTENT_EDITOR = `${ITEM_TEXT} .cm-content`;
export const NOTES_EDITOR = "main .notes .cm-content";
