// Stands at the top of JupyterLite's page.
{
  const SAVE_AFTER_MS = 1000;

  // These keep their addresses through an update, so the browser's cache must ask before it answers.
  const CHANGING = /\/(jupyter-lite\.json|api\/contents\/.*|files\/.*)(\?|$)/;
  const plainFetch = fetch;
  window.fetch = (resource, options) =>
    plainFetch(resource, CHANGING.test(resource.url ?? resource) ? { ...options, cache: "no-cache" } : options);

  // JupyterLite would take the book's service worker for its own, or unregister it. Seeing none, it
  // simply registers its own.
  if (navigator.serviceWorker) Object.defineProperty(navigator.serviceWorker, "controller", { value: null });

  const FIRST_VIEW = /^<section class="db-activity [^"]*" role="group" aria-label="([^"]*)" data-activity="\w+" data-arguments="[^"]*"[^]*<\/section>$/;

  function isActivity(data) {
    const text = (type) => [data?.[type]].flat().join("");
    const [, label] = FIRST_VIEW.exec(text("text/html")) ?? [];
    return label !== undefined && text("text/plain").startsWith(`<${new DOMParser().parseFromString(label, "text/html").body.textContent}`);
  }

  /** A stored activity has no Python behind it. What is left says to run the cell. As in chapters.py. */
  function withoutActivities(file) {
    const outputs = file?.content?.cells?.flatMap((cell) => cell.outputs ?? []) ?? [];
    for (const { data } of outputs) {
      if (!isActivity(data)) continue;
      delete data["text/html"];
      delete data["application/vnd.jupyter.widget-view+json"];
    }
    return file;
  }

  /** JupyterLab's own timer counts from the last save, and stretches itself when saving is slow. */
  function saveSoon({ shell }) {
    const watched = new WeakSet();
    shell.currentChanged.connect((_shell, { newValue }) => {
      const context = newValue?.context;
      if (!context || watched.has(context)) return;
      watched.add(context);
      let timer;
      context.model.contentChanged.connect(() => {
        clearTimeout(timer);
        timer = setTimeout(() => context.isReady && !context.isDisposed && context.model.dirty && context.save(), SAVE_AFTER_MS);
      });
    });
  }

  /** JupyterLite races the address's notebook against those of the last visit, which may end up in front. */
  async function bringToFront({ restored, shell }, path) {
    await restored;
    const asked = [...shell.widgets("main")].find(({ context }) => context?.path === path);
    if (asked) shell.activateById(asked.id);
  }

  // JupyterLite sets this before it opens any file.
  Object.defineProperty(window, "jupyterapp", {
    configurable: true,
    set(app) {
      Object.defineProperty(window, "jupyterapp", { value: app });
      const { contents } = app.serviceManager;
      const get = contents.get.bind(contents);
      contents.get = (...given) => get(...given).then(withoutActivities);
      saveSoon(app);
      bringToFront(app, new URLSearchParams(location.search).get("path"));
    },
  });
}
