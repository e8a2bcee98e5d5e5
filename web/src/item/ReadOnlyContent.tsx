/** Showing what was read from a file, a page or a recording. */

import { useEffect, useState } from "react";
import type { Item } from "../api/types";
import { Editor } from "../editor/Editor";
import { contentWithoutTitle, isPlainType } from "../markdown/itemText";
import { isCodeType } from "../markdown/languages";
import { Markdown } from "../markdown/Markdown";
import type { LineRange } from "../navigation/urls";
import { fetchOriginal } from "./original";
import { PlainContent } from "./PlainContent";

const WHY_NO_TICKS = "Lorewell never changes the source of this text. Tick the task there, and it will show here.";

type ReadOnlyContentProps = { item: Item; citedLines: LineRange | null };

/** An item's content as code, plain text or Markdown, according to its type. */
export function ReadOnlyContent({ item, citedLines }: ReadOnlyContentProps) {
  const contentType = item.content_type;
  if (isCodeType(contentType)) {
    return (
      <Editor itemId={item.id} label="Code" text={item.content} contentType={contentType} citedLines={citedLines} />
    );
  }
  if (isPlainType(contentType)) {
    return (
      <>
        {contentType.startsWith("image/") && <OriginalImage item={item} />}
        <PlainContent item={item} citedLines={citedLines} />
      </>
    );
  }
  const text = contentWithoutTitle(item);
  if (!text.trim()) return <p className="faint">It has no text.</p>;
  return <Markdown text={text} itemId={item.id} citedLines={citedLines} whyNoTicks={WHY_NO_TICKS} />;
}

type OriginalImageProps = { item: Item };

/** The picture that an item was read from. It shows nothing while that loads, or if it cannot be had. */
function OriginalImage({ item }: OriginalImageProps) {
  const [url, setUrl] = useState("");
  useEffect(() => {
    const loading = objectUrlOf(item.id);
    loading.then(setUrl);
    return () => {
      loading.then(URL.revokeObjectURL);
    };
  }, [item.id]);
  if (!url) return null;
  return <img className="picture" src={url} alt={item.title} />;
}

/** Return an object URL for an item's original file, or "" on failure. */
async function objectUrlOf(id: string): Promise<string> {
  try {
    return URL.createObjectURL(await fetchOriginal(id));
  } catch {
    return "";
  }
}
