/** Measuring an element as it changes. */

import { type RefObject, useLayoutEffect, useState } from "react";

/** A width and a height, in CSS pixels. */
export type Size = { width: number; height: number };

/** Return the size that an element last had while it was on the screen, or undefined until it has been there. */
export function useSize(element: RefObject<HTMLElement | null>): Size | undefined {
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      if (width > 0) setSize({ width, height });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}
