/** Signing in. */

import { token, tokenInLink } from "../api/token";
import { AutosaveInput } from "../components/AutosaveInput";
import { EmptyState } from "../components/EmptyState";

/** The form that asks for a token, or for a link that holds one. */
export function SignIn() {
  function signIn(linkOrToken: string) {
    token.set(tokenInLink(linkOrToken) ?? linkOrToken.trim());
  }

  return (
    <main className="column">
      <EmptyState title="Lorewell needs your token">
        <p>
          Paste your account's token, or the link that <code>lorewell serve</code> printed.
        </p>
        <AutosaveInput type="password" aria-label="Link or token" value="" onSave={signIn} />
      </EmptyState>
    </main>
  );
}
