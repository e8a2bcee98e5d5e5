/** A button for what is hard to take back. */

import type { LucideIcon } from "lucide-react";
import { type KeyboardEvent, useRef, useState } from "react";
import { Button } from "../components/Button";

type AskFirstButtonProps = {
  label: string;
  icon: LucideIcon;
  shortcut: string;
  question: string;
  /** The label of the button that goes ahead. */
  answer: string;
  onAgree: () => Promise<unknown>;
};

/** A button that asks, in its place, before it acts. Enter then goes ahead, and Escape does not. */
export function AskFirstButton({ label, icon, shortcut, question, answer, onAgree }: AskFirstButtonProps) {
  const [isAsking, setAsking] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);

  function cancel() {
    setAsking(false);
    opener.current?.focus();
  }

  function cancelOnEscape(event: KeyboardEvent) {
    if (event.key === "Escape") cancel();
  }

  async function agree() {
    await onAgree();
    setAsking(false);
  }

  return (
    <>
      <Button ref={opener} className="quiet" icon={icon} aria-keyshortcuts={shortcut} onClick={() => setAsking(true)}>
        {label}
      </Button>
      {isAsking && (
        <fieldset className="alert asking" aria-label={question} onKeyDown={cancelOnEscape}>
          <p>{question}</p>
          <div className="row">
            <Button autoFocus className="danger" onClick={agree}>
              {answer}
            </Button>
            <Button onClick={cancel}>Cancel</Button>
          </div>
        </fieldset>
      )}
    </>
  );
}
