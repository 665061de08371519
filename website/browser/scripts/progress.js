// How far the reader has come, read from the saved work. It needs no Python.
import course from "./course.js";
import { savedEdits } from "./edits.js";
import { getMany } from "idb-keyval";
import { shelves } from "./shelves.js";

/** The numbers of the chapters on the reader's route, in its order, if one is chosen. */
export const routeChapters = () => course.routes[document.documentElement.dataset.route];

/** The memo of each id. What is missing or unreadable counts as not begun; its own page says why. */
async function memos(ids) {
  let records = [];
  try {
    records = await getMany(ids, shelves.activities());
  } catch {}
  return new Map(ids.map((id, place) => [id, memoIn(records[place])]));
}

function memoIn(record) {
  try {
    return JSON.parse(record).memo ?? {};
  } catch {
    return {};
  }
}

function stateOf(parts) {
  if (parts.every(({ solved }) => solved === true)) return "solved";
  if (parts.some(({ solved }) => solved === false)) return "missed";
  return parts.some(({ solved }) => solved) ? "begun" : "open";
}

/** Each chapter with the state of its exercises, and the results of practice on its topics. */
export async function progress() {
  const practices = course.chapters.map(({ practice }) => practice);
  const others = course.chapters.flatMap(({ guess, exercises }) => [guess, ...exercises.flatMap(({ boxes }) => boxes)]);
  const [memo, edits] = await Promise.all([memos([course.mixed, ...practices, ...others]), savedEdits().catch(() => new Map())]);
  const partsOf = ({ boxes, cell }) => [...boxes.map((id) => memo.get(id)), ...(cell ? [edits.get(cell) ?? {}] : [])];
  // A reader who sees no code is not set the coding exercises.
  const isSet = ({ cell }) => !cell || document.documentElement.dataset.code !== "hide";
  const resultsOf = (ids, family) => ids.map((id) => String(memo.get(id).results?.[family] ?? "")).join("");
  return course.chapters.map((chapter) => ({
    ...chapter,
    guessed: [memo.get(chapter.guess).choices].flat().some(Number.isInteger),
    exercises: chapter.exercises.filter(isSet).map((one) => ({ ...one, state: stateOf(partsOf(one)) })),
    results: Object.fromEntries(chapter.families.map((family) => [family, resultsOf(practices, family)])),
    mixed: chapter.families.map((family) => resultsOf([course.mixed], family)).join(""),
  }));
}

/** What mixed practice needs to know. */
export async function begunChapters() {
  const isBegun = ({ guessed, exercises, results }) =>
    guessed || exercises.some(({ state }) => state !== "open") || Object.values(results).some(Boolean);
  return (await progress()).filter(isBegun).map(({ number, exercises, results }) => ({
    number,
    missed: exercises.filter(({ state }) => state === "missed").length,
    results,
  }));
}
