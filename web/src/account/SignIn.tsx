/** Signing in. */

import { type FormEvent, useState } from "react";
import { Button } from "../components/Button";
import { errorMessage } from "../state/notices";
import { type Session, signIn } from "./session";
import { pastedToken } from "./tokens";

type SignInProps = {
  /** Why the last token did not work, or "". */
  firstProblem: string;
  onSignIn: (session: Session) => void;
};

/** The form that asks for a token, or for a link that holds one. A token that is refused stays in it, to be mended. */
export function SignIn({ firstProblem, onSignIn }: SignInProps) {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState(firstProblem);
  const [isChecking, setChecking] = useState(false);

  async function submit(event: FormEvent) {
    event.preventDefault();
    if (isChecking) return;
    setChecking(true);
    setProblem("");
    try {
      onSignIn(await signIn(pastedToken(text)));
    } catch (error) {
      setProblem(errorMessage(error));
      setChecking(false);
    }
  }

  return (
    <main className="column">
      <form className="sign-in" onSubmit={submit}>
        <h1>Sign in to Lorewell</h1>
        <p className="faint">
          Paste your account's token, or the link that <code>lorewell serve</code> printed.
        </p>
        <input
          type="password"
          aria-label="Link or token"
          autoComplete="current-password"
          // biome-ignore lint/a11y/noAutofocus: it is the page's only field
          autoFocus
          required
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        {problem && (
          <p className="alert" role="alert">
            {problem}
          </p>
        )}
        <Button type="submit" className="primary">
          Sign in
        </Button>
      </form>
    </main>
  );
}
