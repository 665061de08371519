// One Run: the target, after the earlier cells that it needs.
import { language, withMegabytes } from "../language.js";
import { filled, link } from "./elements.js";
import { loadMathJax } from "./formulas.js";
import { Ended } from "./runner.js";

const SECONDS = new Intl.NumberFormat(language, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** Resolves to the cells' bases afterwards, or to nothing if Python has been ended. */
export async function run(target, edits, page) {
  const { notes, cells, runner } = page;
  const codeOf = (cell) => edits[cell.id]?.code ?? cell.source;
  const written = new Map(); // the outputs of each cell that shows this run's
  const outputsOf = (cell) => written.get(cell) ?? written.set(cell, cell.newOutputs(codeOf(cell))).get(cell);
  let bases, current, hasPassed, failure;
  let doing = notes.startingCells;

  function begin({ begin: id, altersPython }) {
    // A cell may run on suspicion. Then its failure does not count, and it may run again.
    [current, failure] = [(page.running = cells.get(id)), undefined];
    written.delete(current);
    if (altersPython && current) current.hasAltered = runner.life;
    doing = current && current !== target ? filled(notes.runningEarlier, current) : notes.running;
    // Any other cell's output would be the same as the book's.
    const [book, now] = bases[id];
    if (current && current !== target && (current.hasOwnOutput || book !== now)) outputsOf(current);
  }

  function show(output) {
    if ("error" in output) failure = output;
    if (current !== target && !written.has(current)) return;
    const [book, now] = bases[current.id];
    outputsOf(current).add({ ...output, isAsInBook: book === now });
  }

  function hear(news) {
    bases = news.bases ?? bases;
    if (news.begin) begin(news);
    if (news.output) return show(news.output);
    if (news.hasPassed && current === target) hasPassed = true;
    if (news.touched) current?.keepTouched(codeOf(current), news.touched);
    if ("seconds" in news && current === target) target.root.dataset.seconds = news.seconds;
    const isLoading = news.download?.loaded < news.download?.total;
    const loading = isLoading && withMegabytes(notes.loadingCells, news.download);
    target.say(loading || news.progress || (news.isFetching ? notes.fetching : doing));
    // A screen reader need not read out each step of a download.
    if (isLoading) target.status.ariaLive = "off";
  }

  function blameEarlier(text) {
    const way = current && link(filled(notes.goTo, current), `#${current.root.id}`);
    outputsOf(target).note(text, " ", way);
  }

  target.say(doing);
  // The two downloads and starts then go on side by side.
  if (target.stored?.querySelector(".text_latex")) loadMathJax();
  let verdict, after;
  try {
    bases = after = await runner.ask({ run: target.id, edits }, hear);
    if (failure && current !== target) {
      blameEarlier(current ? filled(notes.failedEarlier, current) : notes.failedHidden);
      outputsOf(target).add(failure);
    } else if (target.isExercise && (hasPassed || failure?.isWrong)) await target.mark(Boolean(hasPassed));
    const isQuiet = !outputsOf(target).box.hasChildNodes();
    verdict = failure ? "failed" : hasPassed && target.isExercise ? "solved" : isQuiet ? "doneQuietly" : "done";
  } catch (error) {
    if (!(error instanceof Ended)) throw error;
    verdict = error.message === "stopped" ? "stopped" : "failed";
    if (verdict === "failed" && current && current !== target) blameEarlier(filled(notes.failedEarlier, current));
    if (verdict === "failed") outputsOf(target).note(notes[error.message]);
  }
  page.running = undefined;
  for (const [cell, outputs] of written) {
    await outputs.finish();
    // What was broken off is out of date by any measure.
    cell.settle(after || cell === target ? bases?.[cell.id][1] : "");
  }
  target.say(filled(notes[verdict], { seconds: SECONDS.format(target.root.dataset.seconds) }), written.get(target));
  if (target.root.contains(document.activeElement) && !document.activeElement.closest(".cell-editor")) {
    written.get(target)?.box.scrollIntoView({ block: "nearest" });
  }
  return after;
}
