/** Asking before something is done that is hard to take back. */

import type { ReactNode } from "react";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

type ConfirmDialogProps = {
  title: string;
  /** The label of the button that goes ahead. */
  action: string;
  /** What would be lost. */
  children: ReactNode;
  onConfirm: () => unknown;
  onCancel: () => void;
};

/** A dialog that asks whether to go ahead. Cancel has the focus at first, so a stray Enter does no harm. */
export function ConfirmDialog({ title, action, children, onConfirm, onCancel }: ConfirmDialogProps) {
  return (
    <Dialog label={title} onClose={onCancel}>
      <div className="form">
        <h2>{title}</h2>
        {children}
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
