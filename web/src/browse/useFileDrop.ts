/** Dropping files on the window. */

import { useEffect, useEffectEvent, useState } from "react";

const DRAG_EVENTS = ["dragover", "dragleave", "drop"] as const;

/** Hand any files that are dropped on the window to `onDrop`, and return whether files are being dragged over it. */
export function useFileDrop(onDrop: (files: FileList) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  const handleDrop = useEffectEvent(onDrop);

  useEffect(() => {
    function handleDragEvent(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      if (isForEditor(event)) {
        setDragging(false);
        return;
      }
      event.preventDefault();
      event.stopPropagation();
      setDragging(event.type === "dragover");
      if (event.type === "drop") handleDrop(event.dataTransfer.files);
    }

    for (const name of DRAG_EVENTS) {
      addEventListener(name, handleDragEvent, { capture: true });
    }
    return () => {
      for (const name of DRAG_EVENTS) {
        removeEventListener(name, handleDragEvent, { capture: true });
      }
    };
  }, []);

  return isDragging;
}

/** Return whether images are dragged over a note's text, which embeds them itself. */
function isForEditor(event: DragEvent): boolean {
  const isOverText = event.target instanceof Element && event.target.closest("[data-takes-images]") !== null;
  const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
  return isOverText && items.every((item) => item.type.startsWith("image/"));
}
