/** Showing that one of the graph's workers has failed. */

import { useState } from "react";
import { CODE_NOT_LOADED } from "../components/ErrorBoundary";

/** Return a handler for a worker's errors. It makes the component throw, so that its error boundary says why. */
export function useWorkerFailure(): (event: Event) => void {
  const [failure, setFailure] = useState<Event>();
  // A worker whose script did not arrive reports a bare event, with no message.
  if (failure) throw new Error(failure instanceof ErrorEvent ? failure.message : CODE_NOT_LOADED);
  return setFailure;
}
