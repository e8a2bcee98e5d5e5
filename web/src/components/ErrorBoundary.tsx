/** What shows in place of a part of the page that has failed, as when its code could not be loaded. */

import { Component, type ReactNode } from "react";
import { errorMessage } from "../state/notices";
import { Button } from "./Button";
import { EmptyState } from "./EmptyState";

/** What to say when a script does not arrive. A tab that stays open through an upgrade asks for files that have gone. */
export const CODE_NOT_LOADED =
  "A part of Lorewell could not be loaded, as the server is away or has been upgraded. Reload the page.";

/** Wait for an `import()`. If it fails, throw an error whose message is meant for the user. */
export async function loadCode<Module>(loading: Promise<Module>): Promise<Module> {
  try {
    return await loading;
  } catch (cause) {
    throw new Error(CODE_NOT_LOADED, { cause });
  }
}

type ErrorBoundaryProps = {
  /** When this changes, the children are tried again. */
  resetKey?: unknown;
  children: ReactNode;
};
type ErrorBoundaryState = { problem: string | null };

/** Shows its children, or if one of them throws, why. Without it, React would blank the whole page. */
export class ErrorBoundary extends Component<ErrorBoundaryProps, ErrorBoundaryState> {
  override state: ErrorBoundaryState = { problem: null };

  static getDerivedStateFromError(error: unknown): ErrorBoundaryState {
    return { problem: errorMessage(error) };
  }

  override componentDidUpdate(earlierProps: ErrorBoundaryProps, earlierState: ErrorBoundaryState) {
    const hadFailed = earlierState.problem !== null;
    if (hadFailed && earlierProps.resetKey !== this.props.resetKey) this.setState({ problem: null });
  }

  override render() {
    const { problem } = this.state;
    return problem === null ? this.props.children : <ReloadOffer problem={problem} />;
  }
}

type ReloadOfferProps = { problem: string };

/** Says why something cannot be shown, and offers to reload the page. */
export function ReloadOffer({ problem }: ReloadOfferProps) {
  return (
    <EmptyState title="This cannot be shown">
      <p role="alert">{problem}</p>
      <Button onClick={() => location.reload()}>Reload</Button>
    </EmptyState>
  );
}
