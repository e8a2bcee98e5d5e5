/** A button for what is hard to take back. */

import type { LucideIcon } from "lucide-react";
import { useState } from "react";
import { Button } from "../components/Button";
import { ConfirmDialog } from "../components/ConfirmDialog";

type AskFirstButtonProps = {
  label: string;
  icon: LucideIcon;
  shortcut: string;
  question: string;
  /** The label of the button that goes ahead. */
  answer: string;
  /** A sentence that says what follows. */
  children: string;
  onAgree: () => Promise<unknown>;
};

/** An entry's button that asks before it acts. */
export function AskFirstButton({ label, icon, shortcut, question, answer, children, onAgree }: AskFirstButtonProps) {
  const [isAsking, setAsking] = useState(false);

  async function agree() {
    await onAgree();
    setAsking(false);
  }

  return (
    <>
      <Button className="quiet" icon={icon} aria-keyshortcuts={shortcut} onClick={() => setAsking(true)}>
        {label}
      </Button>
      {isAsking && (
        <ConfirmDialog title={question} action={answer} onConfirm={agree} onCancel={() => setAsking(false)}>
          <p>{children}</p>
        </ConfirmDialog>
      )}
    </>
  );
}
