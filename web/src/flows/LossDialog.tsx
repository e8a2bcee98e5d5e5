/** Asking before some of a flow's text is thrown away. */

import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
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
export function LossDialog({ title, action, before, after, children, onConfirm, onCancel }: LossDialogProps) {
  return (
    <Dialog label={title} onClose={onCancel}>
      <div className="form">
        <h2>{title}</h2>
        <p>{children}</p>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: so that it can be scrolled from the keyboard */}
        <section className="loss" aria-label="Changes" tabIndex={0}>
          <Diff before={before} after={after} />
        </section>
        <div className="row">
          <Button onClick={onCancel}>Cancel</Button>
          <Button className="danger" onClick={onConfirm}>
            {action}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
