/**
 * Who is signed in.
 *
 * A page serves one user, with one token, for as long as it is open. Any change of either loads the page afresh, so
 * nothing that one user read or typed is still in memory for the next.
 */

import { token } from "../api/token";
import { browserKey, chooseStorageUser, claimUnownedValues, readStorage, writeStorage } from "../state/storage";
import { pastedToken, RefusedToken, tokenInLink, type User, userOfToken } from "./tokens";

/** A token that the server has accepted. The token is emptied once the server refuses it. */
export type Session = { token: string; user: User };

const SESSION_KEY = browserKey("session");

let current: Session | null = null;

/** Return the user of this page. */
export function signedInUser(): User {
  if (!current) throw new Error("Nobody is signed in.");
  return current.user;
}

/** Check a token with the server, and make it the browser's. */
export async function signIn(givenToken: string): Promise<Session> {
  const session = { token: givenToken, user: await userOfToken(givenToken) };
  writeStorage(SESSION_KEY, session);
  return session;
}

/** Forget the token, in all of this browser's tabs. */
export function signOut() {
  writeStorage(SESSION_KEY, null);
  location.replace("/");
}

/**
 * Return the session to go on with: that of the token in the address, or else the browser's last. Null if there is none.
 *
 * It throws if the token has been refused.
 */
export async function resumeSession(): Promise<Session | null> {
  const linkedToken = takeTokenFromAddress();
  await upgradeSavedToken();
  const saved = savedSession();
  if (linkedToken && linkedToken !== saved?.token) return signIn(linkedToken);
  if (saved && !saved.token) {
    throw new Error(
      `The token of ${saved.user.name} no longer works. What you had typed is kept until you sign in again.`,
    );
  }
  return saved;
}

/** Make this the page's session, and load the page again whenever it ends or another begins. */
export function beginSession(session: Session) {
  current = session;
  token.set(session.token);
  chooseStorageUser(storageId(session.user));

  function reloadIfReplaced() {
    if (savedSession()?.token !== session.token) location.replace("/");
  }

  function endRefusedSession() {
    if (savedSession()?.token === session.token) writeStorage(SESSION_KEY, { ...session, token: "" });
    location.reload();
  }

  token.subscribe(endRefusedSession);
  addEventListener("storage", (event) => {
    if (event.key === SESSION_KEY || event.key === null) reloadIfReplaced();
  });
  // Back can bring a page out of the browser's memory, as it was when it was left.
  addEventListener("pageshow", (event) => {
    if (event.persisted) reloadIfReplaced();
  });
}

/** Load the page again when a link with another token is opened in this tab, which changes only the address's end. */
export function followTokenLinks() {
  addEventListener("hashchange", () => {
    const linkedToken = tokenInLink(location.href);
    if (linkedToken === current?.token) {
      takeTokenFromAddress();
    } else if (linkedToken) {
      location.reload();
    }
  });
}

/** Return the browser's last session. */
function savedSession(): Session | null {
  return readStorage(SESSION_KEY);
}

/** Return the token in the page's address, or "", and remove it from there. */
function takeTokenFromAddress(): string {
  const linkedToken = tokenInLink(location.href);
  if (!linkedToken) return "";
  history.replaceState(null, "", location.pathname + location.search);
  return pastedToken(linkedToken);
}

/** Sign in with the bare token that the first release saved, and give its user what that release kept for them. */
async function upgradeSavedToken() {
  const key = browserKey("token");
  const oldToken = readStorage(key);
  if (!oldToken) return;
  try {
    const session = await signIn(oldToken);
    writeStorage(key, null);
    claimUnownedValues(storageId(session.user));
  } catch (error) {
    if (!(error instanceof RefusedToken)) throw error;
    writeStorage(key, null);
  }
}

/** Return what a user's values are kept under. It outlasts a change of their token. */
function storageId(user: User): string {
  if (user.is_owner) return "owner";
  return `account:${user.name}`;
}
