// A worker that leaves a snapshot for the pages to come. It has a Python of its own, so that the
// snapshot holds nothing of the reader's. If it fails, those pages start afresh.
import { clear, set } from "idb-keyval";
import { makeSnapshot, SNAPSHOT_KEY } from "./python.js";
import { dropSharedSnapshot, snapshots } from "./shelves.js";

try {
  await Promise.all([clear(snapshots()), dropSharedSnapshot()]);
  await set(SNAPSHOT_KEY, await makeSnapshot(), snapshots());
} catch (error) {
  console.warn(error);
}
close();
