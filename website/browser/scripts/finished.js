// Keeps finished games, and hands them to the page that shows them. See docs/finished-games.md.
import { entries, promisifyRequest as result } from "idb-keyval";
import { element } from "./element.js";
import { inGames, shelves } from "./shelves.js";
import { downloadWork } from "./work-file.js";

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** From a game, which says so at each opening. Only a correction replaces it, and that keeps its day. */
function played(game, stored) {
  if (!stored) return game;
  if (stored.removed || stored.source === game.source) return undefined;
  const { date, added, seated, names } = stored;
  const renamed = JSON.stringify(seated) === JSON.stringify(game.names) && { seated, names };
  return { ...game, date, added, ...renamed };
}

/** From the page. Another tab may have changed the game since, or erased it. */
const edited = (game, stored) => ((stored ? stored.changed <= game.changed : !game.source) ? game : undefined);

/** `wake()` has the activity look at the store. */
export function finishedGamesOf(root, notes, wake) {
  const unsaved = new Map(); // for each key, the `game` and the `rule` by which it meets the stored one
  const sheets = new Map();
  const note = element("p", { className: "db-saving db-unkept", role: "alert" });
  const showsGames = Boolean(root.querySelector("[data-games]"));
  let isStale = showsGames;
  let wanted = [];

  const unsavedGames = () => Object.fromEntries([...unsaved].map(([key, { game }]) => [key, game]));
  const holdBack = (event) => event.preventDefault();

  function tell(...content) {
    note.replaceChildren(...content);
    root.parentElement.append(note);
  }

  function download() {
    downloadWork({ activities: {}, fields: {}, cells: {}, notebooks: {}, games: unsavedGames() }, notes.gamesFileName);
    removeEventListener("beforeunload", holdBack);
  }

  /** What fails stays in this tab, whatever is played next, and is tried again at each action. */
  async function write() {
    if (!unsaved.size) return;
    const changes = [...unsaved];
    try {
      await inGames(async (store) => {
        const stored = await Promise.all(changes.map(([key]) => result(store.get(key))));
        changes.forEach(([key, { game, rule }], place) => {
          const entry = rule(game, stored[place]);
          if (entry) store.put(entry, key);
        });
      });
      for (const [key, change] of changes) if (unsaved.get(key) === change) unsaved.delete(key);
      note.remove();
      removeEventListener("beforeunload", holdBack);
    } catch ({ name }) {
      const isFull = name === "QuotaExceededError";
      // Another site's frame often has no storage, which is no cause for alarm.
      if (note.querySelector("button")?.isConnected || (!isFull && window !== top)) return;
      const button = (label, onclick) => element("button", { type: "button", onclick }, label);
      tell(isFull ? notes.gamesFull : notes.gamesBlocked, " ", button(notes.gamesToFile, download), " ", button(notes.tryAgain, write));
    }
  }

  async function read() {
    const stored = await entries(shelves.games()).catch(() => (tell(notes.storageBlocked), []));
    const games = { ...Object.fromEntries(stored), ...unsavedGames() };
    for (const [key, game] of Object.entries(games)) {
      if (game?.sheet) sheets.set(key, game.sheet);
      games[key] = { ...game, sheet: undefined };
    }
    return games;
  }

  function lookAgain() {
    if (document.hidden || isStale) return;
    isStale = true;
    wake();
  }
  if (showsGames) {
    document.addEventListener("visibilitychange", lookAgain);
    addEventListener("focus", lookAgain);
  }

  return {
    /** What Python should know before its next action. It gets only the sheets that it has asked for. */
    async news() {
      if (!isStale && !wanted.length) return undefined;
      const games = isStale ? await read() : undefined;
      isStale = false;
      return { games, sheets: Object.fromEntries(wanted.splice(0).map((key) => [key, sheets.get(key) ?? ""])) };
    },

    async keep({ games: { finished = {}, changed = {}, wants = [] } = {} }) {
      wanted = wants;
      const known = unsaved.size;
      for (const [key, game] of Object.entries(finished)) {
        unsaved.set(key, { game: { ...game, date: today(), added: Date.now(), changed: Date.now() }, rule: played });
      }
      for (const [key, game] of Object.entries(changed)) {
        unsaved.set(key, { game: game.removed ? game : { ...game, sheet: sheets.get(key) ?? "" }, rule: edited });
      }
      const isNews = unsaved.size > known;
      await write();
      if (isNews && unsaved.size && note.isConnected) addEventListener("beforeunload", holdBack);
    },
  };
}
