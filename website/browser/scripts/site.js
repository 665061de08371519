// Makes the page's activities live, through the worker that start.js makes.
import { mount } from "./activity.js";
import { throwEarly } from "./early-throws.js";
import { finishedGamesOf } from "./finished.js";
import { joinToLinks, watchForLostLinks } from "./links.js";
import { withMegabytes } from "./language.js";
import { memoryOf } from "./memory.js";
import { inCharge, keepAwake, keepOffline } from "./offline.js";
import { begunChapters, routeChapters } from "./progress.js";

const SLOW_SECONDS = 60;
// The reader's first taps come before the next page's start.
const SNAPSHOT_AFTER_SECONDS = 3;

const notes = JSON.parse(document.getElementById("db-notes").textContent);
const waiting = new Map();
const surveyors = [];
// For each activity that waits for its first answer, what shows how far the download has come.
const watchers = new Set();
let requests = 0;

const NO_WORKER = { missing: true };
const started = (async () => {
  const worker = window.pythonWorker ?? (await inCharge.then(window.startPython));
  worker.addEventListener("error", () => waiting.forEach((resolve) => resolve(NO_WORKER)));
  worker.onmessage = ({ data }) => (data.download ? hearOfDownload(data.download) : hearReply(data));
  return worker;
})();
let download;
let lastProgress = 0;

function hearOfDownload(news) {
  [download, lastProgress] = [news, performance.now()];
  watchers.forEach((watch) => watch());
  keepAwake();
}

function hearReply(reply) {
  waiting.get(reply.id)(reply);
  waiting.delete(reply.id);
  keepOffline(reply.fetched);
  if (reply.wantsSnapshot) {
    const maker = new URL("snapshot-maker.js", import.meta.url);
    setTimeout(() => new Worker(maker, { type: "module" }), SNAPSHOT_AFTER_SECONDS * 1000);
  }
}

function explain({ missing, uncompiled, error }) {
  if (missing) return notes.unloaded;
  return uncompiled ? notes.uncompiled : notes.failedOnSite.replace("{error}", () => error);
}

function bringToLife(root) {
  const { id, activity: name, arguments: json, place } = root.dataset;
  const host = root.querySelector(".db-host");
  const handOver = root.dataset.early && throwEarly(root, (value) => ask({ action: "thrown", value }));
  let hasReply = false;

  async function call(message) {
    const worker = await started;
    if (worker.failed) return NO_WORKER;
    const id = requests++;
    worker.postMessage({ id, ...message });
    const isStuck = () => performance.now() - lastProgress > (SLOW_SECONDS * 1000) / 2;
    const slow = setInterval(() => isStuck() && view.tell(notes.slow, true), SLOW_SECONDS * 1000);
    const reply = await new Promise((resolve) => waiting.set(id, resolve));
    clearInterval(slow);
    hasReply = true;
    watchers.delete(showWait);
    host.ariaLive = null;
    return reply;
  }

  function showWait() {
    const isLoading = download?.loaded < download?.total;
    // A screen reader has been told of the wait, and need not read out each step.
    if (download) host.ariaLive = "off";
    host.style.setProperty("--loaded", isLoading ? download.loaded / download.total : 0);
    view.tell(isLoading ? withMegabytes(notes.loading, download) : notes.starting);
  }

  function beginWait() {
    if (hasReply) return;
    watchers.add(showWait);
    showWait();
  }

  async function ask(question) {
    const reply = await call({ request: { id, name, arguments: json, place, ...question } });
    if (!reply.answer) throw new Error(explain(reply));
    const answer = JSON.parse(reply.answer);
    await games.keep(answer);
    return answer;
  }

  const games = finishedGamesOf(root, notes, () => view.ask("look"));
  const memory = memoryOf(root, notes, (record) => ask({ record }), () => view.ask("work"));
  const view = mount(root, {
    notes,
    catchUp: memory.catchUp,
    async send(action, value) {
      if (root.matches(".db-look-back")) await guessesRecalled;
      await handOver?.();
      const answer = await ask({ action, value, stored: await games.news() });
      await memory.save(answer);
      return answer.html;
    },
    async supply(need) {
      const { missing, error } = await call({ need });
      return Boolean(missing || error);
    },
  });
  // Where the script can throw, the reader waits only after pressing something else.
  if (handOver) root.addEventListener("click", ({ target }) => target.closest("[data-act], .db-share") && beginWait());
  else beginWait();
  if (root.querySelector("[data-survey]")) surveyors.push(view);
  return { view, openLink: joinToLinks(root, view, notes, () => ask({ share: true })) };
}

async function start(kind, after) {
  const live = [...document.querySelectorAll(kind)].map(bringToLife);
  await after;
  for (const { view, openLink } of live) {
    view.ask("work");
    // Not before: that `work` would pass for the arrival of whatever the link has Python fetch.
    openLink();
  }
  await Promise.all(live.map(({ view }) => view.answered()));
}

watchForLostLinks(notes);

// A chapter's many answer boxes would otherwise stand in line before the first tap on its activity.
const guessesRecalled = start(".db-guess", start(".db-panel"));
await start(".db-answer:not(.db-guess)", guessesRecalled);
document.dispatchEvent(new Event("db-started"));

function survey() {
  for (const view of document.hidden ? [] : surveyors) {
    view.ask("route", routeChapters() ? document.documentElement.dataset.route : null);
    view.ask("survey", begunChapters());
  }
}
addEventListener("db-route-followed", survey);
document.addEventListener("visibilitychange", survey);
survey();
