// Typesets what a cell gives as TeX, with the MathJax and the settings of the build's typeset.mjs.
import manifest from "./manifest.js";

const fromTop = (name) => new URL(`../../${name}`, import.meta.url).href;
let loading;

export function loadMathJax() {
  loading ??= new Promise((ready, fail) => {
    window.MathJax = {
      tex: { packages: ["base", "ams", "boldsymbol"] },
      chtml: { fontURL: fromTop(manifest.fonts).replace(/\/$/, ""), scale: 1.15, matchFontHeight: false },
      // The menu would fetch more from other hosts.
      options: { enableMenu: false },
      startup: { typeset: false, pageReady: ready },
    };
    document.head.append(Object.assign(document.createElement("script"), { src: fromTop(manifest.mathJax), onerror: fail }));
  });
  loading.catch(() => (loading = undefined));
  return loading;
}

/** Replace the TeX in an element by its formula. If MathJax cannot be had, the TeX stays. */
export async function typeset(element) {
  const tex = (element.dataset.tex = element.textContent);
  try {
    await loadMathJax();
    element.replaceChildren(MathJax.tex2chtml(tex, { display: element.nodeName === "DIV" }));
    for (const link of element.querySelectorAll("[href]")) link.removeAttribute("href");
    MathJax.startup.document.addStyleSheet(MathJax.chtmlStylesheet());
  } catch (error) {
    console.warn(error);
  }
}
