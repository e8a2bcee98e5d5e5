import { readFileSync } from "node:fs";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { pdfjsFiles } from "./pdfjsFiles.ts";

/** What `build.license` does not find: the libraries that only a worker holds, and the code that Mermaid includes. */
const OTHER_NOTICES = ["d3-force/LICENSE", "d3-quadtree/LICENSE", "@mermaid-js/core/THIRD_PARTY_NOTICES"];
const FONTS_NOTICE = `## KaTeX's fonts

Copyright (c) 2009-2010 Design Science, Inc., and (c) 2014-2018 Khan Academy. They are under the SIL Open Font License,
Version 1.1, as each font's own metadata says.
`;

/** Add those notices to the bundle, as `NOTICES.md`. */
function otherNotices(): Plugin {
  return {
    name: "other-notices",
    generateBundle() {
      const sections = OTHER_NOTICES.map((path) => {
        const text = readFileSync(new URL(`node_modules/${path}`, import.meta.url), "utf8");
        return `## ${path}\n\n${text}`;
      });
      const source = ["# Notices beyond those in LICENSES.md\n", ...sections, FONTS_NOTICE].join("\n");
      this.emitFile({ type: "asset", fileName: "NOTICES.md", source });
    },
  };
}

/** Leave out KaTeX's fonts in the older formats, which no browser that runs the workspace would fetch. */
function onlyWoff2(): Plugin {
  return {
    name: "only-woff2",
    enforce: "pre",
    transform(css, path) {
      if (!path.endsWith("katex.min.css")) return null;
      return css.replace(/,url\([^)]+\) format\("(woff|truetype)"\)/g, "");
    },
  };
}

export default defineConfig({
  plugins: [react(), pdfjsFiles(), onlyWoff2(), otherNotices()],
  logLevel: "warn",
  build: {
    emptyOutDir: true,
    assetsInlineLimit: 0, // the content security policy allows no data: URLs
    chunkSizeWarningLimit: 1500,
    license: { fileName: "LICENSES.md" },
    rolldownOptions: {
      output: {
        // The libraries change seldom, so the committed bundle changes little from one build to the next.
        // They are grouped by what needs them, so one that only an `import()` reaches is loaded only then.
        codeSplitting: {
          groups: [
            {
              name: "libraries",
              test: /node_modules.(?!pdfjs-dist|@mermaid-js)|vite.preload-helper/,
              entriesAware: true,
            },
            { name: "pdfjs", test: /node_modules.pdfjs-dist/ },
            { name: "mermaid", test: /node_modules.@mermaid-js/ },
          ],
        },
      },
    },
  },
});
