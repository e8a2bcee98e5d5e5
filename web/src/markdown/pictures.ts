/** Showing a picture from the store in rendered Markdown. */

import type { Item } from "../api/types";
import { displayName } from "../format/text";
import { fetchOriginal } from "../item/original";
import { type Picture, RecentPictures } from "./RecentPictures";
import { PICTURE_SIZE } from "./syntax/wikiLinks";

const fetched = new RecentPictures();

/** Fill an element with an item's picture. `label` may describe it and give its size, as in `A heron|300`. */
export async function showPicture(element: HTMLElement, item: Item, label: string, signal: AbortSignal) {
  const key = `${item.id} ${item.updated}`;
  const picture = fetched.get(key) ?? fetched.add(key, await fetchPicture(item.id));
  if (signal.aborted) return;

  const [, width, height] = PICTURE_SIZE.exec(label) ?? [];
  const image = new Image(picture.width, picture.height);
  if (width) {
    image.width = Number(width);
    image.height = height ? Number(height) : (Number(width) * picture.height) / picture.width;
  }
  image.style.aspectRatio = `${image.width} / ${image.height}`;
  image.src = picture.url;
  image.alt = label.replace(PICTURE_SIZE, "") || displayName(item);
  element.className = "embed";
  element.replaceChildren(image);
}

/** Fetch an item's picture and measure it, so that its room is known before it is drawn. */
async function fetchPicture(id: string): Promise<Picture> {
  const image = new Image();
  image.src = URL.createObjectURL(await fetchOriginal(id));
  try {
    await image.decode();
  } catch {
    URL.revokeObjectURL(image.src);
    throw new Error("This browser cannot show the picture.");
  }
  return { url: image.src, width: image.naturalWidth, height: image.naturalHeight };
}
