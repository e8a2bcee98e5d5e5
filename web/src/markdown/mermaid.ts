/** Mermaid, with its commonly used diagrams. It is loaded with the first diagram. */

import mermaid, { MermaidError } from "@mermaid-js/mermaid-base";

const registered = mermaid.registerPlugins([
  { id: "class", loader: () => import("@mermaid-js/diagram-class") },
  { id: "er", loader: () => import("@mermaid-js/diagram-er") },
  { id: "flowchart", loader: () => import("@mermaid-js/diagram-flowchart") },
  { id: "gantt", loader: () => import("@mermaid-js/diagram-gantt") },
  { id: "gitGraph", loader: () => import("@mermaid-js/diagram-gitgraph") },
  { id: "mindmap", loader: () => import("@mermaid-js/diagram-mindmap") },
  { id: "pie", loader: () => import("@mermaid-js/diagram-pie") },
  { id: "sequence", loader: () => import("@mermaid-js/diagram-sequence") },
  { id: "state", loader: () => import("@mermaid-js/diagram-state") },
  { id: "timeline", loader: () => import("@mermaid-js/diagram-timeline") },
]);

/** About as many pixels as the column of a note has. */
const GANTT_WIDTH = 700;

/** A diagram as SVG, with its size in pixels. */
export type Drawing = { svg: string; width: number; height: number };

/** Draw a diagram in the light or the dark theme. If it is not valid, throw an error that says why. */
export async function draw(source: string, isDark: boolean): Promise<Drawing> {
  await registered;
  const theme = isDark ? "dark" : "default";
  try {
    return await mermaid.render("diagram", source, {
      config: { theme, securityLevel: "strict", gantt: { useWidth: GANTT_WIDTH } },
    });
  } catch (error) {
    const isOtherKind = error instanceof MermaidError && error.code === "UNSUPPORTED_DIAGRAM";
    throw isOtherKind ? new Error("This kind of diagram is not drawn here.") : error;
  }
}
