/** The worker that paints a graph's lines and dots, which for a large graph takes longer than a frame. */

/** What to paint. Lengths are in CSS pixels. */
export type PictureRequest = {
  width: number;
  height: number;
  pixelRatio: number;
  /** The x, the y and the radius of each of the graph's nodes in turn. */
  circles: Float32Array;
  /** The indexes of the two ends of each line in turn. */
  lines: Uint32Array;
  lineColour: string;
  /** The length of a line between two dots that lie close together. */
  shortLine: number;
  /** The indexes of the nodes to paint, by their colour. */
  dots: Map<string, number[]>;
};

/** Beyond this many lines, each is the fainter the longer it is, or they would merge into one blot. */
const MANY_LINES = 2000;
const FAINTEST_LINE = 0.04;

const canvas = new OffscreenCanvas(1, 1);
const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;

addEventListener("message", ({ data }: MessageEvent<PictureRequest>) => {
  canvas.width = Math.ceil(data.width * data.pixelRatio);
  canvas.height = Math.ceil(data.height * data.pixelRatio);
  context.scale(data.pixelRatio, data.pixelRatio);
  paintLines(data);
  paintDots(data);
  const bitmap = canvas.transferToImageBitmap();
  postMessage(bitmap, { transfer: [bitmap] });
});

/** Paint the lines that may cross the picture. */
function paintLines({ circles, lines, lineColour, shortLine, width, height, pixelRatio }: PictureRequest) {
  const areMany = lines.length / 2 > MANY_LINES;
  context.strokeStyle = lineColour;
  // A line of one device pixel is far quicker to paint.
  context.lineWidth = areMany ? 1 / pixelRatio : 1;
  for (let position = 0; position < lines.length; position += 2) {
    const start = circleAt(circles, lines[position] ?? 0);
    const end = circleAt(circles, lines[position + 1] ?? 0);
    const isBeside = Math.max(start.x, end.x) < 0 || Math.min(start.x, end.x) > width;
    const isAboveOrBelow = Math.max(start.y, end.y) < 0 || Math.min(start.y, end.y) > height;
    if (isBeside || isAboveOrBelow) continue;
    const length = Math.hypot(end.x - start.x, end.y - start.y);
    if (areMany) context.globalAlpha = Math.min(Math.max(shortLine / length, FAINTEST_LINE), 1);
    context.beginPath();
    context.moveTo(start.x, start.y);
    context.lineTo(end.x, end.y);
    context.stroke();
  }
}

/** Paint the dots, all those of one colour at a time. */
function paintDots({ circles, dots }: PictureRequest) {
  context.globalAlpha = 1;
  for (const [colour, indexes] of dots) {
    context.fillStyle = colour;
    for (const index of indexes) {
      const { x, y, radius } = circleAt(circles, index);
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    }
  }
}

/** Return the circle of the node that has this index. */
function circleAt(circles: Float32Array, index: number) {
  return { x: circles[3 * index] ?? 0, y: circles[3 * index + 1] ?? 0, radius: circles[3 * index + 2] ?? 0 };
}
