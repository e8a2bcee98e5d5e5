/** Links within the workspace. */

import type { ComponentProps, MouseEvent } from "react";
import { navigate } from "./router";

type LinkProps = ComponentProps<"a"> & {
  to: string;
  /** What goes to the address, if it is to do more than `navigate` does. */
  follow?: (address: string) => void;
};

/** A link that opens a page or an item without a reload. A click with a modifier key is left to the browser. */
export function Link({ to, follow = navigate, children, ...anchorProps }: LinkProps) {
  function handleClick(event: MouseEvent) {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    follow(to);
  }

  return (
    <a href={to} {...anchorProps} onClick={handleClick}>
      {children}
    </a>
  );
}
