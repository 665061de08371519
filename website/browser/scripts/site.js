// Makes the page's activities live, through the worker that start.js has started.
import { mount } from "./activity.js";
import { finishedGamesOf } from "./finished.js";
import { joinToLinks, watchForLostLinks } from "./links.js";
import { memoryOf } from "./memory.js";
import { keepOffline } from "./offline.js";
import { begunChapters, routeChapters } from "./progress.js";

const SLOW_SECONDS = 60;
// The reader's first taps come before the next page's start.
const SNAPSHOT_AFTER_SECONDS = 3;

const notes = JSON.parse(document.getElementById("db-notes").textContent);
const worker = window.pythonWorker;
const waiting = new Map();
const surveyors = [];
let requests = 0;

const NO_WORKER = { missing: true };
worker.addEventListener("error", () => waiting.forEach((resolve) => resolve(NO_WORKER)));
worker.onmessage = ({ data: reply }) => {
  waiting.get(reply.id)(reply);
  waiting.delete(reply.id);
  keepOffline(reply.fetched);
  if (reply.wantsSnapshot) {
    const maker = new URL("snapshot-maker.js", import.meta.url);
    setTimeout(() => new Worker(maker, { type: "module" }), SNAPSHOT_AFTER_SECONDS * 1000);
  }
};

function explain({ missing, uncompiled, error }) {
  if (missing) return notes.unloaded;
  return uncompiled ? notes.uncompiled : notes.failedOnSite.replace("{error}", () => error);
}

function bringToLife(root) {
  const { id, activity: name, arguments: json, place } = root.dataset;

  async function call(message) {
    if (worker.failed) return NO_WORKER;
    const id = requests++;
    worker.postMessage({ id, ...message });
    const slow = setTimeout(() => view.tell(notes.slow, true), SLOW_SECONDS * 1000);
    return new Promise((resolve) => waiting.set(id, resolve)).finally(() => clearTimeout(slow));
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
      const answer = await ask({ action, value, stored: await games.news() });
      await memory.save(answer);
      return answer.html;
    },
    async supply(need) {
      const { missing, error } = await call({ need });
      return Boolean(missing || error);
    },
  });
  view.tell(notes.starting);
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

function survey() {
  for (const view of document.hidden ? [] : surveyors) {
    view.ask("route", routeChapters() ? document.documentElement.dataset.route : null);
    view.ask("survey", begunChapters());
  }
}
addEventListener("db-route-followed", survey);
document.addEventListener("visibilitychange", survey);
survey();
