import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  logLevel: "warn",
  build: {
    emptyOutDir: true,
    assetsInlineLimit: 0, // the content security policy allows no data: URLs
    chunkSizeWarningLimit: 1500,
    license: { fileName: "LICENSES.md" },
    rolldownOptions: {
      output: {
        // The libraries change seldom, so the committed bundle changes little from one build to the next.
        codeSplitting: { groups: [{ name: "libraries", test: /node_modules/ }] },
      },
    },
  },
});
