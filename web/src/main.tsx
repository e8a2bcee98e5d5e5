/** The workspace's entry point: it finds out who is signed in, and then loads the workspace for them. */

import { createRoot } from "react-dom/client";
import { SignIn } from "./account/SignIn";
import { beginSession, followTokenLinks, resumeSession, type Session } from "./account/session";
import { loadCode, ReloadOffer } from "./components/ErrorBoundary";
import { errorMessage } from "./state/notices";
import "./state/theme";
import "./styles/index.css";

const root = createRoot(document.getElementById("app") as HTMLElement);

/** Open the workspace. It is imported only now, as its modules read the user's saved values while they load. */
async function openWorkspace(session: Session) {
  beginSession(session);
  try {
    const { startWorkspace } = await loadCode(import("./app/start"));
    startWorkspace(root);
  } catch (error) {
    root.render(<ReloadOffer problem={errorMessage(error)} />);
  }
}

/** Ask for a token, and say why if there is a reason. */
function askForToken(problem: string) {
  root.render(<SignIn firstProblem={problem} onSignIn={openWorkspace} />);
}

/** Go on as whoever was signed in, or ask who is there. */
async function main() {
  let session: Session | null = null;
  let problem = "";
  try {
    session = await resumeSession();
  } catch (error) {
    problem = errorMessage(error);
  }
  if (session) {
    await openWorkspace(session);
  } else {
    askForToken(problem);
  }
}

followTokenLinks();
main();
