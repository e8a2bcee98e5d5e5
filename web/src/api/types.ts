/** The types of the server's operations and records. They come from its OpenAPI schema. */

import type { components, operations, paths } from "../schema";

/** One of the server's record types, by its name. */
export type Schema<Name extends keyof components["schemas"]> = components["schemas"][Name];

type NameInPath<Path> = Path extends `/api/ops/${infer Name}` ? Name : never;

/** The name of any operation. */
export type Operation = NameInPath<keyof paths>;

/** What an operation takes. */
export type Arguments<Name extends Operation> = operations[Name]["requestBody"]["content"]["application/json"];

/** What an operation returns. */
export type Reply<Name extends Operation> = operations[Name]["responses"][200]["content"]["application/json"];

/** An item with its whole text. */
export type Item = Schema<"FullItem">;

/** An item as a search or a listing gives it, with an excerpt in place of its text. */
export type Hit = Schema<"Result">;
