// Shows a cell's outputs in the markup that the build gives the book's own.
import DOMPurify from "dompurify";
import { Marked } from "marked";
import { mount } from "../activity.js";
import { element, link } from "./elements.js";
import { typeset } from "./formulas.js";

// A reader's HTML may show things, but not run, restyle the page, or pass for a part of it.
const PICTURE = {
  FORBID_TAGS: ["style", "form", "input", "button", "select", "textarea", "dialog"],
  FORBID_ATTR: ["id", "name", "popover"],
  ALLOW_DATA_ATTR: false,
};
// An activity's fields have names such as "target", and it offers files as data.
const ACTIVITY = { FORBID_TAGS: ["style"], SANITIZE_DOM: false, ADD_DATA_URI_TAGS: ["a"] };

const markdown = new Marked({
  extensions: [
    {
      name: "formula",
      level: "inline",
      start: (text) => text.indexOf("$"),
      tokenizer(text) {
        const [raw, signs, tex] = /^(\$\$?)([^$]+)\1/.exec(text) ?? [];
        return raw && { type: "formula", raw, tex, tag: signs === "$" ? "span" : "div" };
      },
      renderer: ({ tag, tex }) => element(tag, "math", tex).outerHTML,
    },
  ],
});

function fromHtml(html) {
  const box = element("div", "output text_html", DOMPurify.sanitize(html, { ...PICTURE, RETURN_DOM_FRAGMENT: true }));
  for (const table of box.querySelectorAll("table")) {
    table.classList.add("table");
    const scroller = element("div", "pst-scrollable-table-container");
    table.replaceWith(scroller);
    scroller.append(table);
  }
  for (const cell of box.querySelectorAll(":is(th, td)[align]")) cell.className = `text-${cell.align}`;
  return box;
}

const listing = (className, text) => element("div", `output ${className}`, element("div", "highlight", element("pre", "", text)));

/** One run's outputs. `page` has the `notes`, the `runner` and the address of JupyterLite. */
export class Outputs {
  box = element("div", "cell_output own");
  #page;
  #stored;
  #typesetting = [];

  /** `stored` is the book's output for the cell, if it has one. */
  constructor(page, stored) {
    [this.#page, this.#stored] = [page, stored];
  }

  add(output) {
    const stream = this.box.lastElementChild?.matches(".stream") && this.box.lastElementChild.querySelector("pre");
    if (output.text && stream) return stream.append(output.text);
    const parts = this.#partsOf(output).filter(Boolean);
    this.box.append(...parts);
    const formulas = parts.flatMap((part) => (part.matches(".math") ? [part] : [...part.querySelectorAll(".math")]));
    this.#typesetting.push(...formulas.map(typeset));
  }

  note(...content) {
    this.box.append(element("p", "cell-note", ...content));
  }

  async finish() {
    await Promise.all(this.#typesetting);
    // The keyboard can only scroll what it can focus.
    for (const part of this.box.querySelectorAll("pre, .math, .text_html, .pst-scrollable-table-container")) {
      if (part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 9) part.tabIndex = 0;
    }
  }

  #partsOf(output) {
    if ("text" in output) return [listing("stream", output.text)];
    if ("note" in output) return [element("p", "cell-note", output.note)];
    if ("error" in output) return [listing("cell-error", output.error), this.#advice(output.advice, output.leadsToLite)];
    if ("latex" in output) return [element("div", "output text_latex math", output.latex.trim().replace(/^\$+|\$+$/g, ""))];
    if ("markdown" in output) return [fromHtml(markdown.parse(output.markdown))];
    if ("activity" in output) return [this.#activity(output)];
    if ("figure" in output) return this.#figure(output);
    return [fromHtml(output.html ?? output.svg)];
  }

  #advice(text, leadsToLite) {
    const { notes, lite } = this.#page;
    return text && element("p", "cell-note", text, " ", leadsToLite && link(notes.openLite, lite, { target: "_blank", rel: "noopener" }));
  }

  /** Matplotlib is not here. The book's figure stands in, with a note unless the code is the book's. */
  #figure({ figure: description, isAsInBook }) {
    const { notes } = this.#page;
    const stored = this.#stored?.querySelector(".text_html:has(figure)")?.cloneNode(true);
    if (stored && isAsInBook) return [stored];
    return [stored ?? element("p", "", description), this.#advice(stored ? `${notes.noFigure} ${notes.asStored}` : notes.noFigure, true)];
  }

  #activity({ activity: html, key }) {
    const { notes, runner } = this.#page;
    const { life } = runner;
    const box = element("div", "output text_html", DOMPurify.sanitize(html, { ...ACTIVITY, RETURN_DOM_FRAGMENT: true }));
    async function send(action, value) {
      const next = life === runner.life && (await runner.ask({ act: { key, action, value } }).catch(() => undefined));
      if (!next) throw new Error(notes.noKernel);
      return DOMPurify.sanitize(next, ACTIVITY);
    }
    mount(box.firstElementChild, { send, notes }).schedule();
    return box;
  }
}
