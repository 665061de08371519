// Keeps one activity in step with what this device has saved of it. See docs/saved-work.md.
import { get, update } from "idb-keyval";
import { offerOwnDevice } from "./own-device.js";
import { put, shelves } from "./shelves.js";

const FIELDS = "form :is(input, textarea)[name]";
// Never equal to a record, and never read as one.
const NOT_TEXT = "?";
const asRecord = (stored) => (stored === undefined ? null : typeof stored === "string" ? stored : NOT_TEXT);

const onDevice = {
  get: (kind, key) => get(key, shelves[kind]()),
  put: (kind, key, value) => put(key, value, shelves[kind]()),
  update: (kind, key, change) => update(key, change, shelves[kind]()),
};

/**
 * `recall(record)` has Python start the activity again from a record, or from null.
 * `wake()` has the activity look at the store.
 */
export function memoryOf(root, notes, recall, wake) {
  const { id, remembers } = root.dataset;
  if (remembers === undefined) return { save() {} };

  let known = null; // the stored record that Python's activity has grown from
  let unreadable = false;
  let shown = false;
  const note = Object.assign(document.createElement("p"), { className: "db-saving", role: "status" });
  root.after(note);
  const store = remembers === "private" ? offerOwnDevice(root, notes, attempt) : onDevice;

  function fail(error) {
    if (error.name === "QuotaExceededError") note.textContent = notes.storageFull;
    else if (window === top) note.textContent = notes.storageBlocked;
    // That is usual in another site's frame, and no cause for alarm. No device can keep the work.
    else document.querySelector(".db-own-device")?.remove();
  }

  const read = () => store.get("activities", id).then(asRecord);

  /** The HTML of what is stored, if that is not what Python has. */
  async function catchUp() {
    const isFirst = !shown;
    shown = true;
    const stored = await attempt(read);
    if (stored === undefined || stored === known) return undefined;
    const answer = await recall(stored);
    [known, unreadable] = [stored, Boolean(answer.unreadable)];
    note.textContent = answer.unreadable ?? (isFirst ? "" : notes.otherTab);
    if (unreadable) note.append(" ", discardButton());
    if (!isFirst) await attempt(fillIn);
    return answer.html;
  }

  async function save({ record, unsaved }) {
    if (unreadable || (record === undefined && !unsaved)) return;
    if (unsaved) return void (note.textContent = unsaved);
    await attempt(async () => {
      // If another tab has just written, its record stands, and the next action catches up with it.
      let isCurrent;
      await store.update("activities", id, (stored) => ((isCurrent = asRecord(stored) === known) ? record : stored));
      if (isCurrent) [known, note.textContent] = [record, ""];
      if (root.matches(".db-answer")) dispatchEvent(new Event("db-work-changed"));
    });
  }

  function discardButton() {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: notes.discard });
    button.onclick = () => {
      unreadable = false;
      note.textContent = notes.discarded;
    };
    return button;
  }

  // What is typed into a form is kept here and not by Python, which may not have started yet.
  // A field with a `data-key` is a new one for each key, as for each problem in practice.
  const keyOf = (field) => [id, field.name, field.dataset.key].filter(Boolean).join("/");
  const typedIn = new WeakSet();

  async function fillIn(fields = root.querySelectorAll(FIELDS)) {
    for (const field of fields) {
      const text = await store.get("fields", keyOf(field));
      if (!typedIn.has(field) || field !== document.activeElement) field.value = typeof text === "string" ? text : field.defaultValue;
    }
  }

  async function attempt(useStorage) {
    try {
      return await useStorage();
    } catch (error) {
      fail(error);
      return undefined;
    }
  }

  root.addEventListener("input", ({ target }) => {
    if (!target.matches(FIELDS)) return;
    typedIn.add(target);
    attempt(() => store.put("fields", keyOf(target), target.value));
  });
  new MutationObserver((changes) => {
    // A part of a practice problem arrives with its field inside it.
    const within = (node) => [node, ...(node.querySelectorAll?.(".db-part [name]") ?? [])];
    const added = changes.flatMap(({ addedNodes }) => [...addedNodes]).flatMap(within);
    attempt(() => fillIn(added.filter((node) => node.matches?.(FIELDS))));
  }).observe(root, { childList: true, subtree: true });
  const lookAgain = async () => {
    if (document.hidden || !shown) return;
    await attempt(fillIn);
    if (((await attempt(read)) ?? null) !== known) wake();
  };
  document.addEventListener("visibilitychange", lookAgain);
  attempt(fillIn);
  return { catchUp, save };
}
