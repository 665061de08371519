// Links that carry an activity's settings. Python writes and reads what follows the prefix.
// See docs/links.md.
import { get } from "idb-keyval";
import { element } from "./element.js";
import { links, put } from "./shelves.js";

const PREFIX = /^#(link|rules)=/;
const KEY = "latest";
const HOUSE_RULED = "[data-activity]:has([data-link])";
const isAlone = "book" in document.documentElement.dataset;
const roots = [...document.querySelectorAll("[data-activity]")];

/** Without storage, a link still works on the page that it names. */
async function attempt(useStorage) {
  try {
    return await useStorage();
  } catch {
    return undefined;
  }
}

/** The activity that the address is for. A link of version 1 names none, and carries house rules. */
function addressed() {
  if (location.hash.startsWith("#rules=")) return document.querySelector(HOUSE_RULED);
  const id = /^#link=\d+\.([\w-]+)/.exec(location.hash)?.[1];
  return roots.find((root) => root.dataset.id === id);
}

/** Say so if the address holds a link that no activity will take. */
export function watchForLostLinks(notes) {
  const note = element("p", { className: "db-lost", role: "alert" }, notes.lostLink);
  function look() {
    note.remove();
    if (addressed() || !(isAlone || PREFIX.test(location.hash))) return;
    document.querySelector("article").prepend(note);
    scrollTo(0, 0);
  }
  addEventListener("hashchange", look);
  look();
}

/** Each name differs from the others on the page. */
function nameOf(root) {
  const alike = roots.filter(({ ariaLabel }) => ariaLabel === root.ariaLabel);
  return alike.length > 1 ? `${root.ariaLabel} (${alike.indexOf(root) + 1})` : root.ariaLabel;
}

function offerSharing(root, view, notes, askForLink) {
  const name = nameOf(root);
  const label = notes.share.replace("{title}", () => name);
  root.append(element("button", { type: "button", className: "db-share", title: label, ariaLabel: label }));
  let isOpening = false;

  root.addEventListener("click", async ({ target }) => {
    if (!target.closest(".db-share, [data-link]") || isOpening) return;
    isOpening = true;
    try {
      const { share } = await import("./share.js").catch(() => Promise.reject(new Error(notes.shareUnloaded)));
      await view.answered(); // What has just been typed belongs in the link.
      const link = await askForLink();
      if (link.refusal) view.tell(link.refusal, true);
      else await share(root, { ...link, name, label });
    } catch (error) {
      view.tell(error.message, true);
    } finally {
      isOpening = false;
    }
  });
}

/**
 * Have an activity give links and take them. Returns the function that opens the first one: that of
 * the address, or else the latest with house rules, once, on whichever page that was opened.
 */
export function joinToLinks(root, view, notes, askForLink) {
  const { id } = root.dataset;
  // Another site's frame must not set the rules all over the reader's book.
  const passesOn = root.matches(HOUSE_RULED) && !isAlone;
  const bringIntoView = () => isAlone || (root.matches(".db-panel") ? root : root.closest("section:has(> h3)") ?? root).scrollIntoView();

  async function open(action, code, shownTo = []) {
    view.ask(action, code);
    await view.answered();
    const notice = root.querySelector("[data-opened]");
    if (notice && passesOn) await attempt(() => put(KEY, { code, shownTo: [...shownTo, id] }, links()));
    return notice;
  }

  async function openAddress() {
    const notice = await open("link", location.hash.replace(PREFIX, ""));
    const problem = !notice && root.querySelector(".db-problem");
    // A frame must neither scroll the page around it nor take its focus.
    if (window !== top) return;
    if (problem) return problem.scrollIntoView({ block: "nearest" });
    notice?.focus({ preventScroll: true }); // so that a screen reader says it
    // Otherwise a reload would overrule what the reader has changed since.
    if (notice && !isAlone) history.replaceState(history.state, "", location.pathname + location.search);
  }

  async function openLatest() {
    const latest = passesOn && (await attempt(() => get(KEY, links())));
    if (latest?.shownTo?.includes(id) === false) await open("passed_link", latest.code, latest.shownTo);
  }

  offerSharing(root, view, notes, askForLink);
  if (addressed() === root) bringIntoView();
  return () => {
    addEventListener("hashchange", () => {
      if (addressed() !== root) return;
      bringIntoView();
      openAddress();
    });
    return addressed() === root ? openAddress() : openLatest();
  };
}
