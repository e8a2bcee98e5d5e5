/** Moving the keyboard's focus to the open item. */

/** What can hold the focus for the open item, best first: its editor, its pages or text, and the middle panel. */
const FOCUS_TARGETS = [".text > :not([hidden]) [contenteditable]", ".pdf-pages", "main .scroll:has(.item)", "main"];

/** Put the cursor in the open item. If that is still loading, `main` holds the focus for it. */
export function focusItemText() {
  for (const selector of FOCUS_TARGETS) {
    const element = document.querySelector<HTMLElement>(selector);
    if (element) {
      element.focus({ preventScroll: true });
      return;
    }
  }
}
