/** A Vite plugin that adds to the bundle the files that pdf.js fetches by name. */

import { readdirSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";

const PACKAGE = new URL("node_modules/pdfjs-dist/", import.meta.url);

/**
 * Which files of each of the package's folders are wanted.
 *
 * The engine for a PDF's own scripts is not. Nor are the fonts that stand in for Times, Helvetica and Courier,
 * as pdf.js draws those with the system's.
 */
const WANTED = {
  "legacy/build": /^pdf\.worker\.min\.mjs$/,
  "legacy/web/images": /^annotation-/,
  cmaps: /./,
  iccs: /./,
  standard_fonts: /^(FoxitSymbol|FoxitDingbats|LICENSE_FOXIT)/,
  wasm: /^(jbig2|openjpeg|qcms_bg)\.wasm$|^LICENSE.*(JBIG2|OPENJPEG|QCMS)$/,
};

/** Copy the wanted files to `assets/pdfjs`, each in a folder of the same name as its own. */
export function pdfjsFiles(): Plugin {
  return {
    name: "pdfjs-files",
    generateBundle() {
      for (const [path, pattern] of Object.entries(WANTED)) {
        const folder = new URL(`${path}/`, PACKAGE);
        const folderName = path.split("/").at(-1);
        const names = readdirSync(folder).filter((name) => pattern.test(name));
        for (const name of names) {
          const source = readFileSync(new URL(name, folder));
          this.emitFile({ type: "asset", fileName: `assets/pdfjs/${folderName}/${name}`, source });
        }
      }
    },
  };
}
