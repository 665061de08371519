// Links that carry house rules. Python writes and reads what follows the prefix.
import { get, set } from "idb-keyval";
import { links } from "./shelves.js";

const PREFIX = "#rules=";
const KEY = "latest";

/** Without storage, a link still works on the page that it names. */
async function attempt(useStorage) {
  try {
    return await useStorage();
  } catch {
    return undefined;
  }
}

/** Have an activity give links, and take the latest one once, on whichever page that was opened. */
export function joinToLinks(root, view) {
  const { id } = root.dataset;

  async function open(code, shownTo = []) {
    view.ask("link", code);
    await view.answered();
    const isUnderstood = root.querySelector("[data-opened]") !== null;
    if (isUnderstood) await attempt(() => set(KEY, { code, shownTo: [...shownTo, id] }, links()));
    return isUnderstood;
  }

  async function openAddress() {
    if (!location.hash.startsWith(PREFIX)) return;
    root.scrollIntoView();
    const isUnderstood = await open(location.hash.slice(PREFIX.length));
    // Otherwise a reload would overrule what the reader has changed since.
    if (isUnderstood) history.replaceState(history.state, "", location.pathname + location.search);
    else root.querySelector(".db-problem")?.scrollIntoView({ block: "nearest" });
  }

  async function openLatest() {
    const latest = await attempt(() => get(KEY, links()));
    if (latest?.shownTo?.includes(id) === false) await open(latest.code, latest.shownTo);
  }

  root.addEventListener("click", async ({ target }) => {
    if (!target.closest("[data-link]")) return;
    await view.answered(); // A rule that has just been typed belongs in the link.
    const address = new URL(PREFIX + root.querySelector("[data-link]").dataset.link, location).href;
    // There is no clipboard without https, as in a classroom.
    const copied = await navigator.clipboard?.writeText(address).then(() => true, () => false);
    view.ask("shared", { address, copied: Boolean(copied) });
  });
  addEventListener("hashchange", openAddress);
  return location.hash.startsWith(PREFIX) ? openAddress() : openLatest();
}
