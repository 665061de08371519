// Where this browser keeps the reader's work: one IndexedDB store for each kind. Several copies of
// the book may share an origin, so every name holds this copy's path. See docs/saved-work.md.
import { createStore, promisifyRequest as result } from "idb-keyval";

const HOME = new URL("../../", import.meta.url).pathname;
export const DATABASE = `five-dice ${HOME}`;
const CELLS_DATABASE = `five-dice cells ${HOME}`;
const GAMES_DATABASE = `five-dice games ${HOME}`;
export const LITE_DATABASE = `JupyterLite Storage - ${HOME}lite/`;
const KINDS = ["activities", "fields", "links", "tables"];
// A setting: work was copied from the databases that earlier releases shared, and is still there.
const INHERITED = "inherited";

/** `fill` runs if the database is new, and is then done whole or not at all. Without it, none is made. */
function open(name, fill) {
  return new Promise((opened, fail) => {
    const request = indexedDB.open(name);
    let making;
    request.onupgradeneeded = () => {
      making = request.transaction;
      if (fill) fill(request.result);
      else making.abort();
    };
    request.onsuccess = () => opened(request.result);
    request.onerror = (event) => {
      event.preventDefault();
      if (making && !fill) opened(undefined);
      else fail(making?.error ?? request.error);
    };
  });
}

const committed = new WeakSet();

/** WebKit freezes a page that Back may return to, and its open transactions would block every later page. */
function begin(database, names, mode) {
  const transaction = database.transaction(names, mode);
  const giveUp = ({ persisted }) => persisted && !committed.has(transaction) && transaction.abort();
  addEventListener("pagehide", giveUp);
  for (const end of ["complete", "abort"]) transaction.addEventListener(end, () => removeEventListener("pagehide", giveUp));
  return transaction;
}

/** Run `task` on some stores, by name. If anything fails, none of them changes. */
async function transact(database, names, task) {
  const transaction = begin(database, names, "readwrite");
  const stores = Object.fromEntries(names.map((name) => [name, transaction.objectStore(name)]));
  const doing = (async () => task(stores))().catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  const ending = new Promise((done, fail) => Object.assign(transaction, { oncomplete: done, onabort: () => fail(transaction.error) }));
  const outcomes = await Promise.allSettled([doing, ending]);
  if (outcomes.some(({ status }) => status === "rejected")) throw transaction.error ?? outcomes[0].reason;
  return doing;
}

/** Run `task` on all stores of a database, if that exists. */
async function inDatabase(name, task) {
  const database = await open(name);
  return database && transact(database, [...database.objectStoreNames], task).finally(() => database.close());
}

const inShared = (kind, task) => inDatabase(`five-dice ${kind}`, ({ entries }) => task(entries));
const clearAll = (stores) => Object.values(stores).forEach((store) => store.clear());

export async function entriesIn(store, range) {
  const [keys, values] = await Promise.all([result(store.getAllKeys(range)), result(store.getAll(range))]);
  return keys.map((key, place) => [key, values[place]]);
}

/** The shared work is copied and not moved, since nothing says in which copy of the book it was done. */
async function takeOver() {
  const shared = await Promise.all(KINDS.map(async (kind) => [kind, (await inShared(kind, entriesIn)) ?? []]));
  return open(DATABASE, (database) => {
    for (const [kind, entries] of shared) {
      const store = database.createObjectStore(kind);
      for (const [key, value] of entries) store.put(value, key);
    }
    database.createObjectStore("settings").put(shared.some(([, entries]) => entries.length), INHERITED);
  });
}

/** A database that is opened on first use, and again if that failed or the browser has closed it. */
function lasting(connect) {
  let opening;
  const forget = () => (opening = undefined);
  return () => {
    opening ??= connect();
    opening.then((opened) => (opened.onclose = forget), forget);
    return opening;
  };
}

const database = lasting(() => open(DATABASE).then((found) => found ?? takeOver()));
// A further store in the other would have to wait until every tab of an earlier edition is closed.
const cellsDatabase = lasting(() => open(CELLS_DATABASE, (made) => made.createObjectStore("cells")));
const gamesDatabase = lasting(() => open(GAMES_DATABASE, (made) => made.createObjectStore("games")));

/** Run `task` on the store of finished games, as one transaction. */
export const inGames = async (task) => transact(await gamesDatabase(), ["games"], ({ games }) => task(games));

/** Run `task` on the stores of activities, fields and settings, as one transaction. */
export const together = async (task) => transact(await database(), ["activities", "fields", "settings"], task);

const shelf = (kind, opened = database) => () => async (mode, task) => task(begin(await opened(), kind, mode).objectStore(kind));

/** Outlasts a page that is left at once. A write that reads first, or is left to commit itself, does not. */
export const put = (key, value, onShelf) =>
  onShelf("readwrite", (store) => {
    const { transaction } = store.put(value, key);
    transaction.commit();
    committed.add(transaction);
    return result(transaction);
  });

/** In a database of its own. That is opened on first use, because it throws where storage is blocked. */
function shelfApart(name, kind) {
  let store;
  return () => (store ??= createStore(name, kind));
}

export const shelves = {
  activities: shelf("activities"),
  fields: shelf("fields"),
  cells: shelf("cells", cellsDatabase),
  games: shelf("games", gamesDatabase),
  notebooks: shelfApart(LITE_DATABASE, "files"),
};

// Holds nothing of the reader's, and can be made again.
export const snapshots = shelfApart(`five-dice snapshots ${HOME}`, "entries");
export const dropSharedSnapshot = () => inDatabase("five-dice snapshots", clearAll);

// These are erased with the reader's work, but not exported.
export const solvedTables = shelf("tables");
export const links = shelf("links");

/** What the reader removes must not live on where it was copied from. `ranges` has the keys by kind. */
export async function removeInherited(ranges) {
  if (!(await together(({ settings }) => result(settings.get(INHERITED))))) return;
  for (const [kind, range] of Object.entries(ranges)) await inShared(kind, (store) => store.delete(range));
}

/** A setting that each erasure changes, so that a tab can tell that what it holds is void. */
export const ERA = "era";

/** Deleting a database would wait for the other tabs, and would have the shared work taken over again. */
export async function eraseShelves() {
  await removeInherited(Object.fromEntries(KINDS.map((kind) => [kind, IDBKeyRange.lowerBound("")])));
  await inDatabase(DATABASE, (stores) => {
    clearAll(stores);
    stores.settings.put(Math.random(), ERA);
  });
  await inDatabase(CELLS_DATABASE, clearAll);
  await inDatabase(GAMES_DATABASE, clearAll);
  // JupyterLite also keeps checkpoints and the list of open files.
  await inDatabase(LITE_DATABASE, clearAll);
}
