// Shows an activity's HTML and forwards the reader's actions. It knows no rule of any game.

/**
 * Make `root` live. Actions are answered one at a time and in order, so none is lost while Python
 * is starting or working. The host gives:
 * - `send(action, value)`, which resolves to the next HTML;
 * - `supply(need)`, which resolves to true if the fetch has failed.
 *   A notebook's activities need nothing;
 * - `catchUp()`, if it remembers. That resolves to other HTML if the activity has gone on elsewhere;
 * - `notes`, the sentences of host_notes.py.
 */
export function mount(root, { send, supply, catchUp, notes }) {
  const queue = []; // Its first request is the one that Python is answering.
  const note = root.querySelector(".db-host");
  let answered = Promise.resolve();
  let waits = 0;
  let leadSwapped = -Infinity;

  function tell(text, failed = false) {
    note.textContent = text;
    note.className = `db-host ${failed ? "db-failed" : "db-waiting"}`;
    if (failed && root.contains(document.activeElement)) note.scrollIntoView({ block: "nearest" });
  }

  function ask(action, value, source, isSpare = false) {
    const isMove = source?.matches("[data-move]") ?? false;
    // A move is made on what the reader sees, so not before the last one has been shown.
    if (isMove && queue.some((request) => request.isMove)) return;
    // A late tap on "Skip ahead" must not hit the button that has just taken its place.
    if (source?.matches("[data-lead]") && performance.now() - leadSwapped < HASTY_MS) return;
    // A drag makes many values; only the latest one still waiting matters.
    if (source?.type === "range" && queue.length > 1 && queue.at(-1).source === source) queue.pop();
    waits++;
    // Nobody waits for spare work, and a screen reader would keep silent while it lasted.
    if (!isSpare) root.ariaBusy = "true";
    if (queue.push({ action, value, source, isMove, typed: source?.value }) === 1) answered = drain();
  }

  async function drain() {
    try {
      while (queue.length) {
        const recalled = await catchUp?.();
        if (recalled) goOnFrom(recalled);
        if (queue.length) await answer(queue[0]);
        queue.shift();
      }
      tell("");
      schedule();
    } catch (error) {
      queue.length = 0;
      root.ariaBusy = "false";
      tell(error.message, true);
    }
  }

  /** Taps on the view before would be moves in a game that the reader had not seen. Text stands. */
  function goOnFrom(html) {
    show(html);
    const stands = ({ action, source }) =>
      ["link", "passed_link"].includes(action) || source?.nodeName === "FORM" || source?.matches(".db-choice, [type=file]");
    queue.splice(0, Infinity, ...queue.filter(stands));
  }

  async function answer({ action, value, source, isMove, typed }) {
    const html = await send(action, await value);
    if (source?.type === "text" || source?.type === "textarea") await press;
    const leadAction = () => root.querySelector("[data-lead]")?.dataset.act;
    const [oldLead, oldProblem] = [leadAction(), root.querySelector(".db-problem")];
    const oldFile = root.querySelector("a[download]");
    const stays = source?.matches("[data-stays]"); // before `show` makes another button of it
    const isWatched = source && isOnScreen(source); // Python may have kept the reader waiting
    show(html);
    const file = root.querySelector("a[download]");
    if (file !== oldFile) file?.click();
    const problem = root.querySelector(".db-problem");
    if (action === "work" && oldLead !== leadAction()) leadSwapped = performance.now();
    if (source?.type === "text" && source.value === typed && typed !== source.defaultValue) {
      // What is shown must be in force, and what was pressed next counted on the refused text.
      source.value = source.defaultValue;
      if (problem) queue.length = 1;
    }
    if (isMove) lastStir = performance.now();
    const concernsReader = source || (!oldProblem && root.contains(document.activeElement));
    const verdict = isWatched && !isMove && verdictOn(root, source);
    if (problem && concernsReader) problem.scrollIntoView({ block: "nearest" });
    else if (verdict) verdict.scrollIntoView({ block: "nearest" });
    else if (source?.matches("form[data-again]")) source.querySelector("input").focus({ preventScroll: true });
    else if (source?.matches("form:not([data-stays])")) root.querySelector(".db-felt")?.scrollIntoView({ block: "nearest" });
    else if (isMove && !stays) leadOn(root, source);
  }

  /** Wait for what the activity waits for. Any request in the meantime makes that wait void. */
  async function schedule() {
    const { next, needs } = root.dataset;
    const wait = ++waits;
    const isSpare = "spare" in root.dataset;
    root.ariaBusy = String(next === "0" && !isSpare);
    if (next === undefined) return;
    // A hidden tab's timers hardly run, and the reader may well wait for spare work elsewhere.
    const pause = () => (isSpare && document.hidden ? undefined : new Promise((over) => setTimeout(over, Number(next))));
    const hasFailed = await (needs ? supply(needs) : pause());
    if (wait === waits) ask("work", hasFailed, undefined, isSpare);
  }

  function show(html) {
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    morph(root, parse(html));
    if (focused && (!root.contains(focused) || focused.closest("[hidden]"))) refocus(root, focused);
  }

  listen(root, ask, notes, () => answered);
  offerFullScreen(root, notes);
  tell("");
  return { ask, show, tell, schedule, answered: () => answered };
}

// A screen of this size holds an activity at its usual size.
const ROOM = { width: 800, height: 540 };

/** A button that shows the activity large, for a projector. An answer box brings its exercise. */
function offerFullScreen(root, notes) {
  if (!document.fullscreenEnabled) return;
  const button = Object.assign(document.createElement("button"), { type: "button", className: "db-enlarge" });
  const isBare = root.matches(".db-answer:not(.db-guess, .db-look-back, .db-practice)");
  const stage = () => (isBare && root.parentElement.closest("article section")) || root.parentElement;
  const named = (label) => notes.named.replace(/{(\w+)}/g, (_, key) => ({ label, subject: root.ariaLabel })[key]);
  const label = (text) => Object.assign(button, { title: text, ariaLabel: named(text) });

  function fit() {
    if (document.fullscreenElement === stage()) {
      // The height is that at the usual size, so a tall activity grows less.
      const height = Math.max(ROOM.height, Number(button.dataset.height));
      stage().style.setProperty("--db-zoom", Math.max(1, Math.min(innerWidth / ROOM.width, innerHeight / height)));
      stage().classList.add("db-stage");
      label(notes.shrink);
    } else {
      stage().classList.remove("db-stage");
      label(notes.enlarge);
      removeEventListener("resize", fit);
      document.removeEventListener("fullscreenchange", fit);
    }
  }

  button.onclick = () => {
    if (document.fullscreenElement) return void document.exitFullscreen();
    button.dataset.height = stage().offsetHeight + 40;
    stage().requestFullscreen().then(() => {
      addEventListener("resize", fit);
      document.addEventListener("fullscreenchange", fit);
      fit();
    });
  };
  root.append(label(notes.enlarge));
}

function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** What an answer box, a guess or practice says to the use of `control`: the next line that speaks. */
function verdictOn(root, control) {
  if (!root.matches(".db-answer") || !control.matches("form, button")) return undefined;
  const lines = [...root.querySelectorAll("[role=status]:not(.db-host, :empty)")];
  const follows = (line) => control.isConnected && control.compareDocumentPosition(line) & Node.DOCUMENT_POSITION_FOLLOWING;
  return lines.find(follows) ?? lines.at(-1);
}

/** After a move, take the keyboard and the screen to where the next one starts. */
function leadOn(root, source) {
  const lead = root.querySelector("[data-lead]");
  const wanderedOff = !root.contains(document.activeElement) && document.activeElement !== document.body;
  if (!lead || lead === source || wanderedOff) return;
  lead.focus({ preventScroll: true });
  lead.scrollIntoView({ block: "nearest" });
}

// A hasty repeat of the press that made a move would hit whatever has slid under the finger or
// taken the focus, or spend a roll unseen. A click from the keyboard has no `detail`.
const HASTY_MS = 450;
const HASTY_PIXELS = 30;
let movePress;
let lastStir = 0; // when that move was last pressed or shown
const repeats = (first, second) =>
  first.detail && second.detail
    ? Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < HASTY_PIXELS
    : first.detail === second.detail;
for (const type of ["mousedown", "click"]) {
  addEventListener(type, (event) => {
    if (movePress && repeats(movePress, event) && performance.now() - lastStir < HASTY_MS) {
      event.preventDefault();
      event.stopPropagation();
      lastStir = performance.now();
    } else if (type === "click") {
      movePress = event.target.closest("[data-move]") ? event : undefined;
      lastStir = performance.now();
    }
  }, true);
}
addEventListener("keydown", ({ key }) => {
  if (key !== "Enter" && key !== " ") movePress = undefined;
}, true);

// Leaving a field by pressing a button sends the field first. If its answer moved the button
// before the press ended, the click would be lost.
let press = Promise.resolve();
addEventListener("pointerdown", () => {
  press = new Promise((lifted) => {
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, () => setTimeout(lifted, 50), { once: true, capture: true });
    }
  });
}, true);

function listen(root, ask, notes, answered) {
  const valueOf = (field) => (field.name ? { [field.name]: field.value } : field.value);
  const submit = (event, form) => {
    event.preventDefault();
    ask(form.dataset.act, Object.fromEntries(new FormData(form)), form);
  };
  root.addEventListener("click", async (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    // Where a tap leaves the focus in a field, its text has not been sent yet.
    if (root.contains(document.activeElement) && document.activeElement.matches(":is(input, textarea)[data-act]")) button.focus();
    // A sandboxed frame may have no submit event. Enter in a field clicks this button too.
    if (button.type === "submit" && button.form) submit(event, button.form);
    if (button.dataset.act) ask(button.dataset.act, button.dataset.value, button);
    if ("print" in button.dataset) {
      await answered();
      const part = root.querySelector(".db-printable");
      if (part && !root.querySelector(".db-problem")) printOnly(part);
    }
  });
  root.addEventListener("input", ({ target }) => {
    if (target.type === "range") ask(target.dataset.act, valueOf(target), target);
    else if (target.dataset.edit) ask(target.dataset.edit, target.name);
  });
  root.addEventListener("change", ({ target }) => {
    if (!target.dataset.act || target.type === "range") return;
    ask(target.dataset.act, target.type === "file" ? readFile(target, notes) : valueOf(target), target);
  });
  root.addEventListener("submit", (event) => submit(event, event.target));
  root.addEventListener("keydown", (event) => {
    // Otherwise arrow keys turn the book's page, or move between JupyterLab's cells.
    event.stopPropagation();
    // A held Enter would press one button after another, as the focus moves on.
    if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
    const { enter } = event.target.dataset;
    if (enter && event.key === "Enter" && !event.isComposing) {
      event.preventDefault();
      root.querySelector(`button[data-act="${enter}"]`).click();
      event.target.focus();
    }
  });
  root.dataset.lmSuppressShortcuts = "true";
}

/** The chosen file's name, size and base64 content. One that is too large is never read. */
function readFile(input, notes) {
  const [file] = input.files;
  const about = { name: file.name, size: file.size };
  input.value = "";
  if (file.size > Number(input.dataset.limit)) return about;
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ ...about, content: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(notes.unreadable.replace("{file}", () => file.name)));
    reader.readAsDataURL(file);
  });
}

function printOnly(part) {
  const sheet = document.createElement("div");
  sheet.className = "db-activity db-printout";
  sheet.append(part.cloneNode(true));
  document.body.append(sheet);
  addEventListener("afterprint", () => sheet.remove(), { once: true });
  print();
}

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

// The reader or the host owns these, not Python. So it is with the host's note, too.
const KEPT_ATTRIBUTES = new Set(["open", "aria-busy", "data-id", "data-remembers", "data-lm-suppress-shortcuts"]);

/** Change `old` into `next` in place, so that focus, drags and typed text survive. */
function morph(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  if (old.dataset.key === "host") return;
  const newValue = old.getAttribute("value") !== next.getAttribute("value");
  const chosen = next.nodeName === "SELECT" && next.dataset.act ? next.value : undefined;
  for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if (KEPT_ATTRIBUTES.has(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, next);
  if (chosen !== undefined && chosen !== old.value) old.value = chosen;
  const dragged = old.type === "range" && old === document.activeElement;
  if (old.nodeName === "INPUT" && newValue && !dragged) old.value = next.value;
}

function morphChildren(old, next) {
  const kind = (node) => [node.nodeName, node.dataset?.key].join();
  const spare = [...old.childNodes].filter((node) => !node.matches?.(".db-enlarge, .db-share"));
  const pairs = [...next.childNodes].map((child) => {
    const index = spare.findIndex((node) => kind(node) === kind(child));
    return [index < 0 ? null : spare.splice(index, 1)[0], child];
  });
  spare.forEach((node) => node.remove());
  pairs.forEach(([twin, child], place) => {
    const node = twin ?? child;
    if (old.childNodes[place] !== node) old.insertBefore(node, old.childNodes[place] ?? null);
    if (twin) morph(twin, child);
  });
}

/** The focused control is gone: go to its successor, or else to the main button. */
function refocus(root, lost) {
  const same = (control) =>
    ["data-act", "data-value", "name", "type"].every(
      (name) => control.getAttribute(name) === lost.getAttribute(name),
    );
  const controls = [...root.querySelectorAll("button, input, select, textarea")].filter((c) => c.offsetParent);
  const successor = controls.find(same) ?? controls.find((c) => c.matches(".db-main")) ?? controls[0];
  successor?.focus({ preventScroll: true });
}

// The notebook's side, for anywidget.
export default {
  render({ model, el }) {
    const waiting = new Map();
    const root = el.appendChild(parse(model.get("html")));
    const notes = model.get("notes");
    const send = (action, value) => {
      const id = Math.random();
      try {
        model.send({ id, action, value });
      } catch {
        throw new Error(notes.noKernel);
      }
      return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
    };
    const view = mount(root, { send, notes });
    model.on("msg:custom", ({ id, html }) => {
      if (html) waiting.get(id)?.resolve(html);
      else waiting.get(id)?.reject(new Error(notes.failedInNotebook));
      waiting.delete(id);
    });
    // Python code in another cell can act too.
    model.on("change:html", () => {
      if (waiting.size) return;
      view.show(model.get("html"));
      view.schedule();
    });
    view.schedule();
  },
};
