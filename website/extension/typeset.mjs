// Typesets the formulas of built pages in place, so that no reader's browser has to.
// Usage: node typeset.mjs MATHJAX_FOLDER FONT_FOLDER PAGE...
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, posix, relative, sep } from "node:path";

const [mathJaxFolder, fontFolder, ...pages] = process.argv.slice(2);
const FORMULA = /(<(span|div) class="[^"]*math notranslate[^"]*")>\s*\\[([](.*?)\\[)\]]\s*<\/\2>/gs;
const FONTS = "FONT_FOLDER";
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#64;": "@" };

const MathJax = await createRequire(import.meta.url)(join(mathJaxFolder, "es5", "node-main.js")).init({
  loader: { load: ["input/tex-full", "output/chtml", "a11y/assistive-mml"] },
  tex: {
    packages: ["base", "ams", "boldsymbol"],
    formatError(_jax, error) {
      throw new Error(error.message);
    },
  },
  // This makes its small letters as tall as those of the text.
  chtml: { fontURL: FONTS, scale: 1.15, matchFontHeight: false },
});
const { adaptor, output } = MathJax.startup;

function typeset(_whole, opening, element, escaped) {
  const tex = escaped.replace(/&#?\w+;/g, (entity) => ENTITIES[entity]);
  const html = adaptor.outerHTML(MathJax.tex2chtml(tex, { display: element === "div" }));
  return `${opening} data-tex="${escaped}">${html}</${element}>`;
}

for (const page of pages) {
  output.clearCache();
  const before = readFileSync(page, "utf8");
  const after = before.replace(FORMULA, typeset);
  if (after === before) continue;
  const fonts = relative(dirname(page), fontFolder).replaceAll(sep, posix.sep);
  const style = adaptor.textContent(MathJax.chtmlStylesheet()).replaceAll(FONTS, fonts).replace(/\s+/g, " ");
  writeFileSync(page, after.replace("</head>", () => `<style>${style}</style></head>`));
}
