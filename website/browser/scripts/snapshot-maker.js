// A worker that leaves a snapshot for the pages to come. It has a Python of its own, so that the
// snapshot holds nothing of the reader's. If it fails, those pages start afresh.
import { clear, set } from "idb-keyval";
import { withSecondTry } from "./pyodide.js";
import { makeSnapshot, SNAPSHOT_KEY } from "./python.js";
import { dropSharedSnapshot, snapshots } from "./shelves.js";

const store = (snapshot) => set(SNAPSHOT_KEY, snapshot, snapshots());

try {
  await Promise.all([clear(snapshots()), dropSharedSnapshot()]);
  const snapshot = await withSecondTry(makeSnapshot);
  // A Blob is read faster, but a private window of WebKit stores none.
  await store(snapshot).catch(async () => store({ ...snapshot, content: await snapshot.content.arrayBuffer() }));
} catch (error) {
  console.warn(error);
}
close();
