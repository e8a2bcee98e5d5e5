/** Requests to the server. */

import { token } from "./token";
import type { Arguments, Operation, Reply } from "./types";

/** The HTTP statuses that the workspace acts on, and one that stands for no reply at all. */
export const STATUS = {
  unreachable: 0,
  badRequest: 400,
  unauthorized: 401,
  forbidden: 403,
  notFound: 404,
  conflict: 409,
  tooLarge: 413,
};

/** A request that failed, with a message for the user. */
export class ApiError extends Error {
  /** The HTTP status, or `STATUS.unreachable` if the server could not be reached. */
  status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

/** Return whether an error is a failed request with this status. */
export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

/**
 * Send a request to a path under /api, and throw an `ApiError` unless it succeeds.
 *
 * If the page's own token is refused, the user is signed out.
 */
export async function request(path: string, init: RequestInit = {}, sentToken = token.get()): Promise<Response> {
  const headers = { Authorization: `Bearer ${sentToken}`, "Content-Type": "application/json" };
  let response: Response;
  try {
    response = await fetch(`/api/${path}`, { ...init, headers });
  } catch {
    if (init.signal?.aborted) throw new ApiError("The server did not answer in time.", STATUS.unreachable);
    throw new ApiError("The server cannot be reached. Start it again with: lorewell serve", STATUS.unreachable);
  }
  if (response.status === STATUS.unauthorized && sentToken && sentToken === token.get()) token.set("");
  if (!response.ok) {
    const reply = await response.json().catch(() => ({}));
    const message = reply.error ?? `The server failed (${response.status}). See its output.`;
    throw new ApiError(message, response.status);
  }
  return response;
}

/** Run an operation on the server and return its reply. The cache is neither read nor changed. */
export async function callOperation<Name extends Operation>(
  name: Name,
  args: Arguments<Name>,
  signal?: AbortSignal,
): Promise<Reply<Name>> {
  const response = await request(`ops/${name}`, { method: "POST", body: JSON.stringify(args), signal });
  return response.json();
}

/**
 * Yield the server-sent events of a request as they arrive.
 *
 * It uses fetch because EventSource cannot send the token.
 */
export async function* streamEvents<Event>(path: string, init?: RequestInit): AsyncGenerator<Event> {
  const response = await request(path, init);
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinishedEvent = "";
  while (true) {
    const chunk = await reader.read();
    if (chunk.done) return;
    const events = (unfinishedEvent + chunk.value).split("\n\n");
    unfinishedEvent = events.pop() ?? "";
    for (const event of events) {
      yield JSON.parse(event.slice("data: ".length));
    }
  }
}
