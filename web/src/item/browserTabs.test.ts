import { expect, test, vi } from "vitest";
import { BROWSER_TAB_ID, showTabIsOpen, whenTabHasClosed } from "./browserTabs";

const channels = new Set<FakeChannel>();

/** A `BroadcastChannel` that delivers at once. */
class FakeChannel {
  name: string;
  onmessage?: (event: { data: string }) => void;

  constructor(name: string) {
    this.name = name;
    channels.add(this);
  }
  postMessage(data: string) {
    for (const other of channels) {
      if (other !== this && other.name === this.name) other.onmessage?.({ data });
    }
  }
  close() {
    channels.delete(this);
  }
}

test("without locks, a tab counts as open for as long as it answers", () => {
  vi.useFakeTimers();
  vi.stubGlobal("navigator", {});
  vi.stubGlobal("BroadcastChannel", FakeChannel);
  const take = vi.fn();
  showTabIsOpen();
  whenTabHasClosed(BROWSER_TAB_ID, take);
  vi.advanceTimersByTime(60_000);
  expect(take).not.toHaveBeenCalled();

  channels.clear();
  vi.advanceTimersByTime(60_000);
  expect(take).toHaveBeenCalledOnce();
});
