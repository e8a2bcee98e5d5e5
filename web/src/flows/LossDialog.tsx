/** Asking before some of a flow's text is thrown away. */

import type { ReactNode } from "react";
import { ConfirmDialog } from "../components/ConfirmDialog";
import { Diff } from "../components/Diff";

type LossDialogProps = {
  title: string;
  /** The label of the button that goes ahead. */
  action: string;
  before: string;
  after: string;
  /** A sentence that says what is lost. */
  children: ReactNode;
  onConfirm: () => unknown;
  onCancel: () => void;
};

/** A dialog that shows how a text would change, and asks. */
export function LossDialog({ before, after, children, ...question }: LossDialogProps) {
  return (
    <ConfirmDialog {...question}>
      <p>{children}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: so that it can be scrolled from the keyboard */}
      <section className="loss" aria-label="Changes" tabIndex={0}>
        <Diff before={before} after={after} />
      </section>
    </ConfirmDialog>
  );
}
