// What is saved of a code cell. docs/saved-work.md describes the format.
import { entries, update } from "idb-keyval";
import { shelves } from "./shelves.js";

const VERSION = 1;

/** "whole", "newer" or "damaged". */
export function conditionOfEdit(edit) {
  if (edit?.version > VERSION) return "newer";
  const isText = (value) => typeof value === "string";
  const { version, code } = edit ?? {};
  const touched = edit?.touched ?? [];
  const isWhole = version === VERSION && (code === null || isText(code)) && Array.isArray(touched) && touched.every(isText);
  return isWhole ? "whole" : "damaged";
}

/** By the cells' ids. */
export async function savedEdits() {
  return new Map((await entries(shelves.cells())).filter(([, edit]) => conditionOfEdit(edit) === "whole"));
}

/** `change` is given the cell's edit, and returns the keys that are new. */
export const saveEdit = (id, change) =>
  update(id, (edit) => ({ code: null, ...edit, ...change(edit ?? {}), version: VERSION }), shelves.cells());
