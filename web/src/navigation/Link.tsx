/** Links within the workspace. */

import type { ComponentProps, MouseEvent } from "react";
import { navigate } from "./router";

type LinkProps = ComponentProps<"a"> & { to: string };

/** A link that opens a page or an item without a reload. A click with a modifier key is left to the browser. */
export function Link({ to, children, ...anchorProps }: LinkProps) {
  function handleClick(event: MouseEvent) {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    navigate(to);
  }

  return (
    <a href={to} {...anchorProps} onClick={handleClick}>
      {children}
    </a>
  );
}
