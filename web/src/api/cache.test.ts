import { QueryObserver } from "@tanstack/react-query";
import { expect, test, vi } from "vitest";
import { queryClient, refresh } from "./cache";

/** Show a query's reply as a component would, until `destroy` is called. */
function show(queryKey: unknown[], initialData: object, queryFn: () => Promise<object>) {
  const observer = new QueryObserver(queryClient, { queryKey, queryFn, initialData });
  observer.subscribe(() => {});
  return observer;
}

test("a refresh asks nothing more about an item that has gone", async () => {
  const readEdgesOfGone = vi.fn(async () => ({}));
  const readEdgesOfKept = vi.fn(async () => ({}));
  const gone = show(["get", { id: "gone" }], { id: "gone" }, async () => ({}));
  const edgesOfGone = show(["resolve_edges", { id: "gone" }], {}, readEdgesOfGone);
  gone.subscribe(({ data }) => data && !("id" in data) && edgesOfGone.destroy());
  show(["get", { id: "kept" }], { id: "kept" }, async () => ({ id: "kept" }));
  show(["resolve_edges", { id: "kept" }], {}, readEdgesOfKept);

  await refresh();
  expect(readEdgesOfGone).not.toHaveBeenCalled();
  expect(readEdgesOfKept).toHaveBeenCalledOnce();
});
