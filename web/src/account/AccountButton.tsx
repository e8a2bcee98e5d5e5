/** Showing who is signed in, and signing out. */

import { LogOut } from "lucide-react";
import { useState } from "react";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { saveAllDrafts } from "../item/drafts";
import { signedInUser, signOut } from "./session";
import type { User } from "./tokens";

/** The user's initial, which opens their name and role, and a button to sign out. */
export function AccountButton() {
  const [isOpen, setOpen] = useState(false);
  const user = signedInUser();
  const label = `Signed in as ${user.name}`;
  const [initial] = user.name;
  return (
    <>
      <button type="button" className="icon account" aria-label={label} title={label} onClick={() => setOpen(true)}>
        <span aria-hidden>{initial}</span>
      </button>
      {isOpen && (
        <Dialog label="Account" onClose={() => setOpen(false)}>
          <div className="form">
            <h2>{label}</h2>
            <p>{describeRole(user)}</p>
            <p className="faint">Text that you have not sent stays in this browser, for when you sign in again.</p>
            <div className="row">
              <Button onClick={() => setOpen(false)}>Close</Button>
              <Button icon={LogOut} onClick={saveAndSignOut}>
                Sign out
              </Button>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** Save what has been typed in notes, and sign out. */
export async function saveAndSignOut() {
  await saveAllDrafts();
  signOut();
}

/** Return a sentence on what a user is to this server. */
function describeRole(user: User): string {
  if (user.is_owner) return "You run this server, and can see and change everything.";
  if (!user.projects) return `Your role is ${user.role}, in every project.`;
  const projects = new Intl.ListFormat("en").format(user.projects);
  return `Your role is ${user.role}. You see ${projects}, and what is in no project.`;
}
