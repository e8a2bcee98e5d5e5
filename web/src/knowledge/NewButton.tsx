/** Starting a new decision, error or rule. */

import { Plus } from "lucide-react";
import { may } from "../account/permissions";
import { Button } from "../components/Button";
import { grantToWrite } from "./grants";
import { type FormTarget, openForm } from "./unsentForms";

/** The button that opens the form of a new record. */
export function NewButton({ kind, children }: { kind: FormTarget["kind"]; children: string }) {
  const open = () => openForm({ kind, action: "new", id: "" });
  if (!may(grantToWrite({ kind }))) return null;
  return (
    <Button className="primary" icon={Plus} aria-keyshortcuts="c" onClick={open}>
      {children}
    </Button>
  );
}
