/** Keeping pictures, so that a block which is rendered again shows them at once. */

/** A picture's object URL, and its size in pixels. */
export type Picture = { url: string; width: number; height: number };

const MOST_PICTURES = 100;

/** The pictures that were last added. An older one is let go, though an element that has loaded it still shows it. */
export class RecentPictures {
  #pictures = new Map<string, Picture>();

  get(key: string): Picture | undefined {
    return this.#pictures.get(key);
  }

  /** Keep a picture, and return it. If one has come under the same key meanwhile, that is kept instead. */
  add(key: string, picture: Picture): Picture {
    const earlier = this.#pictures.get(key);
    if (earlier) {
      URL.revokeObjectURL(picture.url);
      return earlier;
    }
    this.#pictures.set(key, picture);
    for (const [oldKey, old] of this.#pictures) {
      if (this.#pictures.size <= MOST_PICTURES) break;
      this.#pictures.delete(oldKey);
      URL.revokeObjectURL(old.url);
    }
    return picture;
  }
}
