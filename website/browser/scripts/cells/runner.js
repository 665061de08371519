// The page's end of the worker that runs cells. Python cannot be interrupted, so to stop is to end the worker.
import { keepOffline } from "../offline.js";

/** Its `message` is the key of the note that says why. */
export class Ended extends Error {}

export class Runner {
  #settings;
  #worker;
  #waiting = [];

  constructor(settings) {
    this.#settings = settings;
  }

  /** Stands for the present Python, and with it all that has been run. */
  get life() {
    return this.#worker;
  }

  /** Requests are answered in order. `hear` is told the news that comes before the reply. */
  ask(request, hear) {
    return new Promise((resolve, reject) => {
      if (typeof WebAssembly !== "object") throw new Ended("noWebAssembly");
      const settings = this.#worker ? undefined : this.#settings;
      this.#waiting.push({ resolve, reject, hear });
      (this.#worker ??= this.#start()).postMessage({ settings, request });
    });
  }

  end(reason) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(new Ended(reason));
  }

  #start() {
    const worker = new Worker(new URL("cell-worker.js", import.meta.url), { type: "module" });
    // A script that cannot be fetched gives a bare event.
    worker.onerror = ({ message }) => worker === this.#worker && this.end(message ? "crashed" : "unloaded");
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      keepOffline(data.fetched ?? []);
      if (data.news?.fatal) this.end(data.news.fatal);
      else if (data.news) this.#waiting[0]?.hear?.(data.news);
      else this.#waiting.shift()?.resolve(data.reply);
    };
    return worker;
  }
}
