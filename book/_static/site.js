// Makes the page's activities live. A classic script, because a module cannot load from file://
// and so could not say what is wrong.
(async () => {
  const here = document.currentScript.src;
  const roots = [...document.querySelectorAll("[data-activity]")];
  const notes = JSON.parse(document.getElementById("db-notes").textContent);
  const SLOW_SECONDS = 60;

  function warn(root, text) {
    const note = root.querySelector(".db-host");
    note.textContent = text;
    note.className = "db-host db-failed";
  }

  function giveUp(text) {
    for (const root of roots) {
      warn(root, text);
      root.ariaBusy = "false";
    }
  }

  if (location.protocol === "file:") {
    giveUp(notes.fromFile);
    return;
  }
  const unloaded = (file) => notes.unloaded.replace("{file}", () => file);

  const explain = ({ missing, error }) =>
    new Error(missing ? unloaded(missing) : notes.failedOnSite.replace("{error}", () => error));

  const waiting = new Map();
  let requests = 0;
  let failure;

  /** Python is gone for good, and every request gets this reply. */
  function fail(reply) {
    failure ??= reply;
    waiting.forEach((resolve) => resolve(failure));
    waiting.clear();
  }

  const worker = new Worker(new URL("worker.js", here), { type: "module" });
  worker.onerror = () => fail({ missing: "worker.js" });
  worker.onmessage = ({ data: reply }) => {
    if (reply.id === undefined) return fail(reply);
    waiting.get(reply.id)?.(reply);
    waiting.delete(reply.id);
  };

  async function call(root, message) {
    if (failure) return failure;
    const id = requests++;
    worker.postMessage({ id, ...message });
    const slow = setTimeout(() => warn(root, notes.slow), SLOW_SECONDS * 1000);
    return new Promise((resolve) => waiting.set(id, resolve)).finally(() => clearTimeout(slow));
  }

  function host(root, index) {
    const { activity: name, arguments: json } = root.dataset;
    return {
      notes,
      async send(action, value) {
        const reply = await call(root, { request: { index, name, arguments: json, action, value } });
        if (!reply.html) throw explain(reply);
        return reply.html;
      },
      async supply(need) {
        const { missing, error } = await call(root, { need });
        return missing || error ? (missing ?? need) : undefined;
      },
    };
  }

  try {
    const { mount } = await import(new URL("activity.js", here));
    roots.forEach((root, index) => {
      const view = mount(root, host(root, index));
      view.tell(notes.starting);
      view.ask("work");
    });
  } catch {
    giveUp(unloaded("activity.js"));
  }
})();
