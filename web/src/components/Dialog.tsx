/** Modal dialogs. */

import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";

type DialogProps = { label: string; onClose: () => void; children: ReactNode };

/** A modal dialog that is open for as long as it is rendered. Its first input takes the focus. */
export function Dialog({ label, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector("input")?.focus();
  }, []);
  useRestoreFocus();
  return (
    <dialog ref={dialog} aria-label={label} onCancel={onClose} onClose={onClose} closedby="any">
      {children}
    </dialog>
  );
}

/**
 * Give the focus back to what had it before, once the component has left the page, unless something else has taken it.
 *
 * Closing a dialog just before it leaves gives back the focus in Chromium, but not the cursor.
 */
function useRestoreFocus() {
  const [focusedBefore] = useState(() => document.activeElement as HTMLElement | null);
  useEffect(() => {
    function restoreFocus() {
      if (document.activeElement === document.body) focusedBefore?.focus({ preventScroll: true });
    }
    return restoreFocus;
  }, [focusedBefore]);
}
