// One code cell on the page: its code, its buttons, its notes, and the output that it shows.
import { saveEdit } from "../edits.js";
import { language } from "../language.js";
import { button, element, filled } from "./elements.js";
import { Outputs } from "./outputs.js";

const SPOKEN_LENGTH = 400;

export class Cell {
  #page;
  #editor;
  #beforeReset;
  #offered;
  #own; // the reader's output, with the code and the basis that it came from
  #saved; // the edit as it was last read or written
  #saving = 0;

  constructor({ id, source, number, solution, checks }, root, page) {
    Object.assign(this, { id, source, number, root, code: source, isExercise: Boolean(checks && !solution) });
    this.#page = page;
    this.stored = root.querySelector(":scope > .cell_output");
    this.listing = root.querySelector(".cell_input pre");
    this.status = root.querySelector(".cell-bar [role=status]");
    [this.aboutEdit, this.aboutSaving, this.aboutOutput, this.aboutOthers] = Array.from({ length: 4 }, () => element("div", "cell-note"));
    this.aboutSaving.role = "alert";
    root.querySelector(".cell_input").after(this.aboutEdit, this.aboutSaving, this.aboutOutput);
    root.append(this.aboutOthers);
    this.#button("reset").onclick = () => this.#reset();
  }

  get isEdited() {
    return this.code !== this.source;
  }

  #button(name) {
    return this.root.querySelector(`.cell-bar [data-do=${name}]`);
  }

  // The code

  /** Open the editor at a `place` in the code. Meanwhile the reader may have typed into a `standIn`. */
  async edit(place, standIn) {
    this.#page.surveySoon();
    const editor = await this.#open();
    if (document.activeElement === standIn) editor.focus(place, standIn.value);
  }

  #open() {
    const { notes } = this.#page;
    return (this.#editor ??= import("./editor.js").then(({ editorAt }) =>
      editorAt(this.listing, {
        code: this.code,
        label: filled(notes.editor, this),
        notes,
        onChange: (code) => this.#change(code),
        onRun: () => this.#page.runAfresh(this),
      }),
    ));
  }

  #change(code, beforeReset) {
    this.#take(code, beforeReset);
    if (!this.isBusy) this.say("");
    if (!this.isEdited) this.aboutEdit.replaceChildren();
    this.#save();
  }

  /** Run code that the page has written. What the reader has typed gives way only if they agree. */
  async runInstead(code) {
    const isOwn = this.isEdited && ![this.#offered, code].includes(this.code);
    this.root.scrollIntoView({ block: "center" });
    if (isOwn && !confirm(this.#page.notes.replace)) return;
    this.#change((this.#offered = code));
    this.#button("run").focus({ preventScroll: true });
    this.#page.runAfresh(this);
    (await this.#open()).show(this.code);
  }

  #origin() {
    return { base: this.#page.versions[this.id], language };
  }

  #take(code, beforeReset) {
    [this.code, this.#beforeReset, this.touched] = [code, beforeReset, null];
    // What the old code did to a module would outlast it.
    if (this.hasAltered && this.hasAltered === this.#page.runner.life) this.#page.stop();
    // The listing is what Copy copies, and what shows if the editor cannot be loaded.
    this.listing.textContent = code;
    this.root.classList.toggle("edited", this.isEdited);
    this.#offerReset();
    this.#page.changed();
  }

  #offerReset() {
    const { notes } = this.#page;
    const canUndo = this.#beforeReset !== undefined;
    Object.assign(this.#button("reset"), {
      textContent: canUndo ? notes.undoReset : notes.reset,
      disabled: !(canUndo || this.isEdited || this.#own),
    });
  }

  async #reset() {
    const [code, before] = this.#beforeReset === undefined ? [this.source, this.code] : [this.#beforeReset];
    if (this.isBusy || this === this.#page.running) this.#page.stop();
    this.#showStored();
    if (code === this.code) return this.#button("run").focus();
    this.#change(code, before);
    (await this.#open()).show(this.code);
  }

  /** The whole edit goes with every save, so that one which succeeds makes up for any that failed. */
  async #save(more) {
    const { notes, name: page } = this.#page;
    // Typing does not answer the note that the book has changed.
    const origin = this.aboutEdit.hasChildNodes() ? {} : this.#origin();
    this.#saved = { ...this.#saved, code: this.isEdited ? this.code : null, touched: this.touched ?? null, page, ...origin, ...more };
    this.#saving++;
    try {
      await saveEdit(this.id, this.#saved);
      this.isUnsaved = false;
      this.aboutSaving.textContent = "";
    } catch (error) {
      this.isUnsaved = true;
      this.aboutSaving.textContent = error.name === "QuotaExceededError" ? notes.storageFull : notes.storageBlocked;
    }
    this.#saving--;
  }

  /** Go on from what is saved, which another tab or an import may have changed. Nothing is run. */
  async recall(edit) {
    if (this.#saving || this.isUnsaved) {
      // This tab's code is the newer, but its next save must not undo that another has solved the exercise.
      if (edit?.solved) this.#saved = { ...this.#saved, solved: true };
      return;
    }
    this.#saved = edit;
    const code = edit?.code ?? this.source;
    if (code === this.code) return;
    this.#take(code);
    this.touched = edit?.touched;
    this.#explain(edit);
    (await this.#open()).show(this.code);
  }

  #explain(edit) {
    const { notes } = this.#page;
    const origin = this.#origin();
    const why = edit?.base !== origin.base ? notes.updated : edit.language !== origin.language && notes.otherLanguage;
    if (!(this.isEdited && why)) return this.aboutEdit.replaceChildren();
    const keep = button(notes.keepMine, () => {
      this.aboutEdit.replaceChildren();
      this.#button("run").focus();
      this.#save();
    });
    const book = element("details", "db-fold", element("summary", "", notes.showBook), element("pre", "", this.source));
    this.aboutEdit.replaceChildren(why, " ", keep, book);
  }

  /** What Python has seen this `code` change must be known to the next Python too, before it runs it. */
  keepTouched(code, touched) {
    if (!this.isEdited || code !== this.code || JSON.stringify(touched) === JSON.stringify(this.touched)) return;
    this.touched = touched;
    this.#save();
  }

  /** An exercise that was once solved stays so. */
  async mark(hasPassed) {
    await this.#save({ solved: this.#saved?.solved === true || hasPassed });
    dispatchEvent(new Event("db-work-changed"));
  }

  // The output

  runOrStop() {
    return this.isBusy ? this.#page.stop() : this.#page.run(this);
  }

  setBusy(isBusy) {
    this.isBusy = isBusy;
    this.root.dataset.busy = isBusy;
    this.#button("run").textContent = this.#page.notes[isBusy ? "stop" : "run"];
  }

  /** A screen reader also hears how the output begins. */
  say(text, outputs) {
    const heard = outputs && element("span", "visually-hidden", ` ${outputs.box.textContent.slice(0, SPOKEN_LENGTH)}`);
    this.status.ariaLive = null;
    this.status.replaceChildren(text, heard ?? "");
  }

  /** Make room for the outputs of this `code`. The page keeps its length until they are there. */
  newOutputs(code) {
    const outputs = new Outputs(this.#page, this.stored);
    outputs.box.style.minHeight = `${(this.#own?.outputs.box ?? this.stored)?.offsetHeight ?? 0}px`;
    this.#own?.outputs.box.remove();
    this.aboutOutput.after(outputs.box);
    this.#own = { outputs, code };
    this.#offerReset();
    return outputs;
  }

  /** `basis` stands for all the code that the new outputs came from. */
  settle(basis) {
    if (!this.#own) return;
    this.#own.basis = basis;
    this.#own.outputs.box.style.minHeight = "";
  }

  #showStored() {
    this.#own?.outputs.box.remove();
    this.#own = undefined;
    this.say("");
    this.#offerReset();
    this.#page.changed();
  }

  get hasOwnOutput() {
    return Boolean(this.#own);
  }

  /** `book` and `now` are the bases of the book's output and of one made now, if Python has told them. */
  review([book, now] = []) {
    const { code, basis, outputs } = this.#own ?? { code: this.source, basis: book };
    const isBehind = code !== this.code || (basis !== undefined && now !== undefined && basis !== now);
    // All the edits that it came from have been taken back.
    if (isBehind && outputs && !this.isEdited && book === now && !this.isBusy) return this.#showStored();
    const isShown = (outputs?.box ?? this.stored)?.hasChildNodes();
    this.isOutOfDate = Boolean(isBehind && isShown && !this.isBusy);
    this.root.classList.toggle("out-of-date", this.isOutOfDate);
    this.offerRun(this.aboutOutput, this.isOutOfDate && this.#page.notes.outOfDate);
  }

  /** Fill one of the notes with `text` and the button that runs what is out of date, or empty it. */
  offerRun(note, text) {
    if (note.firstChild?.data === text) return;
    if (note.contains(document.activeElement)) this.#button("run").focus({ preventScroll: true });
    const runAll = button(this.#page.notes.runOutOfDate, () => this.#page.runOutOfDate());
    note.replaceChildren(...(text ? [text, " ", runAll] : []));
  }
}
