/**
 * Drawing the Mermaid diagrams in rendered Markdown.
 *
 * Each is shown as a picture, so its styles stay out of the page, and it can neither run nor load anything.
 */

import { loadCode } from "../components/ErrorBoundary";
import { shownTheme } from "../state/theme";
import { showFailure } from "./failure";
import { type Picture, RecentPictures } from "./RecentPictures";

/** A diagram that would have to be smaller to fit is scrolled, so that its words can be read. */
const SMALLEST_SCALE = 0.6;

const drawn = new RecentPictures();

/** Put a diagram in place of its source, and draw it again when the theme changes, until a signal aborts. */
export function drawDiagram(element: HTMLElement, signal: AbortSignal) {
  const source = element.textContent;
  const sourceElements = [...element.children];

  async function drawInTheme() {
    const theme = shownTheme.get();
    const key = `${theme} ${source}`;
    try {
      const picture = drawn.get(key) ?? drawn.add(key, await pictureOf(source, theme === "dark"));
      if (theme === shownTheme.get()) element.replaceChildren(imageOf(picture, source));
    } catch (error) {
      element.replaceChildren(...sourceElements);
      showFailure(element, error);
    }
  }

  signal.addEventListener("abort", shownTheme.subscribe(drawInTheme));
  drawInTheme();
}

/** Draw a diagram as a picture. */
async function pictureOf(source: string, isDark: boolean): Promise<Picture> {
  const { draw } = await loadCode(import("./mermaid"));
  const { svg, width, height } = await draw(source, isDark);
  return { url: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })), width, height };
}

/** Return the element that shows a diagram. Its source is its text alternative. */
function imageOf({ url, width, height }: Picture, source: string): HTMLImageElement {
  const image = new Image(width, height);
  image.src = url;
  image.style.minWidth = `${width * SMALLEST_SCALE}px`;
  image.alt = `Diagram: ${source.trim()}`;
  return image;
}
