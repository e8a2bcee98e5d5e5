/** Writes that the user asks for, with the refresh or the error notice that follows them. */

import { errorMessage, notifyError } from "../state/notices";
import { refresh } from "./cache";
import { callOperation } from "./client";
import type { Arguments, Operation } from "./types";

/** Wait for a write and return its result. If it fails, show why, as `explain` words it, and return undefined. */
export async function reportingFailure<Result>(
  write: Promise<Result>,
  explain = errorMessage,
): Promise<Result | undefined> {
  try {
    return await write;
  } catch (error) {
    notifyError(explain(error));
    return undefined;
  }
}

/** Wait for a write, refresh the page's data and return the result. If it fails, show why and return undefined. */
export async function tryWrite<Result>(write: Promise<Result>): Promise<Result | undefined> {
  const result = await reportingFailure(write);
  if (result !== undefined) refresh();
  return result;
}

/** Run an operation, refresh the page's data and return the reply. If it fails, show why and return undefined. */
export function tryOperation<Name extends Operation>(name: Name, args: Arguments<Name>) {
  return tryWrite(callOperation(name, args));
}
