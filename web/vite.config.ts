import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { pdfjsFiles } from "./pdfjsFiles.ts";

export default defineConfig({
  plugins: [react(), pdfjsFiles()],
  logLevel: "warn",
  build: {
    emptyOutDir: true,
    assetsInlineLimit: 0, // the content security policy allows no data: URLs
    chunkSizeWarningLimit: 1500,
    license: { fileName: "LICENSES.md" },
    rolldownOptions: {
      output: {
        // The libraries change seldom, so the committed bundle changes little from one build to the next.
        // pdf.js stays apart from the others, as it is loaded only when a PDF is opened.
        codeSplitting: {
          groups: [
            { name: "libraries", test: /node_modules.(?!pdfjs-dist)|vite.preload-helper/ },
            { name: "pdfjs", test: /node_modules.pdfjs-dist/ },
          ],
        },
      },
    },
  },
});
