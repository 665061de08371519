// The page "On this device": export, import and erase the reader's work, and fetch the whole book.
// Its sentences stand in the page.
import course from "./course.js";
import { conditionOfEdit } from "./edits.js";
import { entries, setMany } from "idb-keyval";
import { language } from "./language.js";
import { registered } from "./offline.js";
import { isEmpty, privateWork, putInto } from "./private-work.js";
import { conditionOf, conditionOfGame } from "./records.js";
import { eraseShelves, shelves, together } from "./shelves.js";
import { downloadWork, FORMAT, VERSION, withoutTrust } from "./work-file.js";

const MAX_MEGABYTES = 200;

const control = (name) => document.querySelector(`[data-device=${name}]`);
const number = new Intl.NumberFormat(language, { maximumFractionDigits: 0 });

function sentence(key, numbers = {}) {
  const text = document.querySelector(`[data-sentence=${key}]`).textContent;
  return text.replace(/\{(\w+)\}/g, (_placeholder, name) => number.format(numbers[name]));
}

class Refusal extends Error {}

/** Run a button's task, and show the sentence that it returns or fails with. */
function on(name, event, status, task) {
  control(name).disabled = false;
  control(name).addEventListener(event, async () => {
    try {
      control(status).textContent = await task();
    } catch (error) {
      const cause = error.name === "QuotaExceededError" ? "full" : "blocked";
      control(status).textContent = error instanceof Refusal ? error.message : sentence(cause);
    }
    showSaved();
    dispatchEvent(new Event("db-work-changed"));
  });
}

// The reader's work

const idIn = (key) => key.split("/")[0];
/** The activity's or the cell's id, or the file's path. */
const ownerOf = (kind, key) => (kind === "fields" ? idIn(key) : key);

function partOf(work, isWanted) {
  const part = (kind) => Object.entries(work[kind]).filter(([key]) => isWanted(ownerOf(kind, key)));
  return Object.fromEntries(Object.keys(work).map((kind) => [kind, Object.fromEntries(part(kind))]));
}

async function onDevice() {
  const kinds = Object.entries(shelves).map(async ([kind, shelf]) => [kind, Object.fromEntries(await entries(shelf()))]);
  return Object.fromEntries(await Promise.all(kinds));
}

/** The work that this tab would open: a private activity's may be in the tab itself. */
async function savedWork() {
  const saved = partOf(await onDevice(), (owner) => !course.private.includes(owner));
  for (const id of course.private) {
    const { work } = await privateWork(id).state();
    for (const kind of Object.keys(work)) Object.assign(saved[kind], work[kind]);
  }
  return saved;
}

async function showSaved() {
  try {
    const { activities, fields, cells, notebooks, games } = await savedWork();
    const typedIn = Object.keys(fields).filter((key) => fields[key]).map(idIn);
    const used = new Set([...Object.keys(activities), ...typedIn]).size;
    const files = Object.values(notebooks).filter((file) => file?.type !== "directory").length;
    const edited = Object.values(cells).filter((edit) => edit.code !== null || "solved" in edit).length;
    const finished = Object.values(games).filter((game) => !game.removed).length;
    const kept = finished ? ` ${sentence("finished", { finished })}` : "";
    control("saved").textContent = used + edited + files + finished ? sentence("saved", { used, edited, files }) + kept : sentence("nothing");
  } catch {
    control("saved").textContent = sentence("blocked");
  }
}

on("export", "click", "work", async () => {
  downloadWork(await savedWork(), sentence("fileName"));
  return sentence("exported");
});

const isTable = (value) => value?.constructor === Object;

async function readWork(file) {
  if (file.size > MAX_MEGABYTES * 1e6) throw new Refusal(sentence("too-large", { limit: MAX_MEGABYTES }));
  const text = await file.text();
  let work;
  try {
    work = JSON.parse(text, withoutTrust);
  } catch {
    throw new Refusal(sentence(text.includes(FORMAT) ? "damaged" : "foreign"));
  }
  if (work?.format !== FORMAT) throw new Refusal(sentence("foreign"));
  if (work.version > VERSION) throw new Refusal(sentence("newer"));
  if (work.version === 1) work = { ...work, version: 2, cells: {} };
  work = { games: {}, ...work };
  const isWhole = work.version === VERSION && Object.keys(shelves).every((kind) => isTable(work[kind]));
  if (!isWhole) throw new Refusal(sentence("damaged"));
  return Object.fromEntries(Object.keys(shelves).map((kind) => [kind, work[kind]]));
}

const isSound = {
  activities: (record) => conditionOf(record) === "whole",
  fields: (text) => typeof text === "string",
  cells: (edit) => conditionOfEdit(edit) === "whole",
  games: (game) => conditionOfGame(game) === "whole",
  notebooks: (file) => isTable(file) && (file.type === "directory" || "content" in file),
};

/** The work less what is damaged, if the reader wants that. An export may be her only copy of the rest. */
function soundPart(work) {
  const faults = Object.entries(work).flatMap(([kind, part]) =>
    Object.entries(part).filter(([key, value]) => !isSound[kind](value)).map(([key]) => ownerOf(kind, key)),
  );
  const isNewer = (id) => [conditionOf(work.activities[id]), conditionOfEdit(work.cells[id]), conditionOfGame(work.games[id])].includes("newer");
  if (faults.some(isNewer)) throw new Refusal(sentence("newer"));
  const damaged = new Set(faults);
  if (damaged.size && !confirm(sentence("skip", { damaged: damaged.size }))) throw new Refusal(sentence("damaged"));
  return partOf(work, (owner) => !damaged.has(owner));
}

function clash(work, present) {
  const differs = (kind) => ([key, value]) =>
    Object.hasOwn(present[kind], key) && JSON.stringify(present[kind][key], withoutTrust) !== JSON.stringify(value);
  return Object.keys(present).some((kind) => Object.entries(work[kind]).some(differs(kind)));
}

/** Of a game that is here already, only a later change is taken, and one that was removed stays so. */
function withNewerGames(work, { games }) {
  const isNews = ([key, { changed }]) => !Object.hasOwn(games, key) || (!games[key].removed && changed > games[key].changed);
  return { ...work, games: Object.fromEntries(Object.entries(work.games).filter(isNews)) };
}

/** Resolves to whether the work is now on the device, and not only in this tab. */
async function importPrivate(id, work) {
  const store = privateWork(id);
  if (!(await store.state()).isLasting && confirm(sentence("own"))) await store.moveToDevice();
  await store.add(() => work);
  return (await store.state()).isLasting;
}

on("import", "change", "work", async () => {
  const [file] = control("import").files;
  const sound = soundPart(await readWork(file).finally(() => (control("import").value = "")));
  const present = await onDevice();
  const work = withNewerGames(sound, present);
  const clashes = clash(work, await savedWork()) || clash(work, present);
  if (clashes && !confirm(sentence("replace"))) return sentence("unchanged");
  const { cells, notebooks, games, ...ofActivities } = work;
  let isAllLasting = true;
  for (const id of course.private) {
    const part = partOf(ofActivities, (owner) => owner === id);
    if (!isEmpty(part) && !(await importPrivate(id, part))) isAllLasting = false;
  }
  await together((stores) => putInto(stores, partOf(ofActivities, (owner) => !course.private.includes(owner))));
  await setMany(Object.entries(games), shelves.games());
  await setMany(Object.entries(cells), shelves.cells());
  await setMany(Object.entries(notebooks), shelves.notebooks());
  return sentence(isAllLasting ? "imported" : "imported-to-tab");
});

on("erase", "click", "work", async () => {
  if (!confirm(sentence("erase"))) return sentence("unchanged");
  // Each tab drops its private work when it next looks, as this one does in `showSaved`.
  await eraseShelves();
  return sentence("erased");
});

// The offline copy

/** Resolves to a sentence on how much of the book is kept, after fetching the rest if asked to. */
function wholeBook({ active }, fetchRest) {
  const { port1, port2 } = new MessageChannel();
  active.postMessage({ fetchRest, language }, [port2]);
  return new Promise((said) => {
    port1.onmessage = ({ data: { all, left, done, error } }) => {
      Object.assign(control("progress"), { hidden: Boolean(done), max: all, value: all - left });
      if (!done) return;
      if (error) said(sentence(error === "QuotaExceededError" ? "full" : "interrupted"));
      else said(left ? sentence("partly", { all: all / 1e6 }) : sentence("whole"));
    };
  });
}

showSaved();
const registration = await registered;
if (registration) {
  on("fetch", "click", "offline", () => {
    control("offline").textContent = sentence("fetching");
    // Otherwise a phone that is short of space may throw the copy away.
    navigator.storage?.persist?.();
    return wholeBook(registration, true);
  });
  control("offline").textContent = await wholeBook(registration, false);
} else {
  control("fetch").hidden = true;
  control("offline").textContent = sentence("impossible");
}
