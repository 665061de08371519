// Shows the reader's progress: in the contents, beside the exercises, and on the page about it.
import { progress, routeChapters } from "./progress.js";
import { here, linkTo } from "./route.js";

const MISSED = "w";
const sentences = JSON.parse(document.getElementById("progress-sentences").textContent);
const sentence = (key, values = {}) => sentences[key].replace(/\{(\w+)\}/g, (_all, name) => values[name]);

/** Put a small sign with a spoken `label` at the end of `parent`, or with no `text` take it away. */
function badge(parent, state, text, label) {
  parent.querySelector(":scope > .progress-badge")?.remove();
  if (!text) return;
  const sign = Object.assign(document.createElement("span"), { className: "progress-badge", textContent: text });
  Object.assign(sign, { role: "img", ariaLabel: label, title: label }).dataset.state = state;
  parent.append(sign);
}

function count(exercises) {
  return { solved: exercises.filter(({ state }) => state === "solved").length, all: exercises.length };
}

function tickContents({ number, exercises }) {
  const { solved, all } = count(exercises);
  const text = solved === all ? "✓" : solved && `${solved}/${all}`;
  const link = linkTo(number);
  if (link) badge(link.firstElementChild, solved === all ? "solved" : "begun", text, sentence("exercises", { solved, all }));
}

function tickExercises({ number, exercises }) {
  if (number !== here) return;
  for (const { anchor, state } of exercises) {
    for (const parent of document.querySelectorAll(`#${anchor} > h3, .page-toc a[href="#${anchor}"]`)) {
      badge(parent, state, state === "solved" && "✓", sentence("solved"));
    }
  }
}

function fillOverview(chapters) {
  const overview = document.querySelector(".progress-overview");
  if (!overview) return;
  const practised = (some) => {
    const every = some.map(({ results, mixed }) => Object.values(results).join("") + mixed).join("");
    return every && sentence("practice", { solved: every.replaceAll(MISSED, "").length, all: every.length });
  };
  const route = routeChapters();
  const counted = chapters.filter(({ number }) => route?.includes(number) ?? true);
  const total = count(counted.flatMap(({ exercises }) => exercises));
  overview.querySelector("[data-total]").textContent = `${sentence(route ? "route" : "exercises", total)} ${practised(counted)}`;
  Object.assign(overview.querySelector("progress"), { max: total.all, value: total.solved });
  for (const chapter of chapters) {
    overview.querySelector(`[data-practice="${chapter.number}"]`).textContent = practised([chapter]);
    for (const { number, state } of chapter.exercises) {
      const link = overview.querySelector(`[data-exercise="${number}"]`);
      link.dataset.state = state;
      badge(link, state, { solved: "✓", missed: "✗", begun: "…" }[state], state === "open" ? "" : sentence(state));
    }
  }
}

async function show() {
  const chapters = await progress();
  chapters.forEach(tickContents);
  chapters.forEach(tickExercises);
  fillOverview(chapters);
}

addEventListener("db-work-changed", show);
document.addEventListener("visibilitychange", () => document.hidden || show());
show();
