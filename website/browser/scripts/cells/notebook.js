// A page's code cells together: what runs next, and which outputs are out of date.
import { saveEdit, savedEdits } from "../edits.js";
import { language } from "../language.js";
import { Cell } from "./cell.js";
import { download } from "./download.js";
import { button, element, filled } from "./elements.js";
import { run } from "./run.js";
import { Runner } from "./runner.js";

const SURVEY_AFTER_MS = 300;
const rootOf = (id) => document.getElementById(`cell-${id}`);

/** `address` is that of the book's cells, `name` the page's own, and `lite` leads to it in JupyterLite. */
export async function open(address, name, lite) {
  const notebook = new Notebook(await (await fetch(address)).json(), name, lite);
  await notebook.recall();
  return notebook;
}

class Notebook {
  #queue = []; // Its first cell is the one that is running.
  #drained;
  #runningEdits;
  #bases = {};
  #surveyTimer;
  #hidden;
  #leftOver = new Map();
  #leftOverBox = element("div", "about-code");

  constructor({ pages, versions, notes }, name, lite) {
    const cells = pages[name];
    Object.assign(this, { versions, lite, notes, name, runner: new Runner({ cells, language }) });
    this.cells = new Map(cells.filter(({ number }) => number).map((one) => [one.id, new Cell(one, rootOf(one.id), this)]));
    this.#hidden = cells.filter(({ id, number }) => !number && rootOf(id)).map(({ id }) => [id, rootOf(id).appendChild(element("p", "aside about-code"))]);
    document.querySelector("article").append(this.#leftOverBox);
    document.querySelector(".btn-download-source-button").addEventListener("click", (event) => this.#download(event));
    document.addEventListener("visibilitychange", () => document.hidden || this.recall());
    addEventListener("focus", () => this.recall());
  }

  cellAt(root) {
    return [...this.cells.values()].find((cell) => cell.root === root);
  }

  edits() {
    return Object.fromEntries([...this.cells.values()].filter((cell) => cell.isEdited).map(({ id, code, touched }) => [id, { code, touched }]));
  }

  async recall() {
    // Where nothing can be read, the first edit says so.
    const saved = await savedEdits().catch(() => undefined);
    if (!saved) return;
    const isLeftOver = ([id, { page, code }]) => page === this.name && code !== null && !Object.hasOwn(this.versions, id);
    this.#showLeftOver([...saved].filter(isLeftOver));
    await Promise.allSettled([...this.cells.values()].map((cell) => cell.recall(saved.get(cell.id))));
  }

  #showLeftOver(edits) {
    if (JSON.stringify(edits) === JSON.stringify([...this.#leftOver])) return;
    this.#leftOver = new Map(edits);
    const remove = (id, edit) => button(this.notes.remove, () => saveEdit(id, { ...edit, code: null }).then(() => this.recall()));
    const note = ([id, edit]) => element("div", "cell-note", this.notes.leftOverCode, element("pre", "", edit.code), remove(id, edit));
    this.#leftOverBox.replaceChildren(...edits.map(note));
  }

  // What is out of date

  changed() {
    queueMicrotask(() => this.#review());
    this.surveySoon();
  }

  /** Only Python can tell what needs what. Asking also starts it, ahead of the first Run. */
  surveySoon() {
    clearTimeout(this.#surveyTimer);
    this.#surveyTimer = setTimeout(async () => {
      if (this.#queue.length) return this.surveySoon();
      // A Run says why Python cannot be had.
      this.#bases = await this.runner.ask({ edits: this.edits() }).catch(() => this.#bases);
      this.#review();
    }, SURVEY_AFTER_MS);
  }

  #differsFromBook(id) {
    const [book, now] = this.#bases[id] ?? [];
    return book !== now || Boolean(this.cells.get(id)?.isEdited);
  }

  #review() {
    const cells = [...this.cells.values()];
    for (const cell of cells) cell.review(this.#bases[cell.id]);
    for (const [place, cell] of cells.entries()) {
      const count = cell.isEdited && !cell.isOutOfDate && cells.slice(place + 1).filter((one) => one.isOutOfDate).length;
      cell.offerRun(cell.aboutOthers, count && filled(this.notes.othersOutOfDate, { count }));
    }
    for (const [id, note] of this.#hidden) note.textContent = this.#differsFromBook(id) ? this.notes.asStored : "";
  }

  // Running

  run(...cells) {
    const isIdle = !this.#queue.length;
    for (const cell of cells.filter(({ isBusy }) => !isBusy)) {
      cell.setBusy(true);
      cell.say(this.notes.waiting);
      this.#queue.push(cell);
    }
    this.#review();
    if (isIdle) this.#drained = this.#drain();
  }

  /** A cell that is still running with older code, which may never end, is stopped first. */
  async runAfresh(cell) {
    if (cell === this.running && cell.code !== (this.#runningEdits[cell.id]?.code ?? cell.source)) {
      this.stop();
      await this.#drained;
    }
    this.run(cell);
  }

  runOutOfDate() {
    this.run(...[...this.cells.values()].filter((cell) => cell.isOutOfDate));
  }

  async #drain() {
    for (let cell; (cell = this.#queue[0]); ) {
      try {
        this.#bases = (await run(cell, (this.#runningEdits = this.edits()), this)) ?? this.#bases;
      } finally {
        this.#queue.shift().setBusy(false);
        this.#review();
      }
    }
  }

  /** Stops the cells that wait too. */
  stop() {
    for (const cell of this.#queue.splice(1)) {
      cell.setBusy(false);
      cell.say(this.notes.stopped);
    }
    this.runner.end("stopped");
  }

  #download(event) {
    const edits = new Map([...this.#leftOver, ...Object.entries(this.edits())].map(([id, { code }]) => [id, code]));
    if (!edits.size) return;
    event.preventDefault();
    download(event.currentTarget.href, edits, (id) => this.#differsFromBook(id)).catch(() => alert(this.notes.notDownloaded));
  }
}
