// What is saved of a code cell. docs/saved-work.md describes the format.
import { entries } from "idb-keyval";
import { put, shelves } from "./shelves.js";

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

export const saveEdit = (id, edit) => put(id, { ...edit, version: VERSION }, shelves.cells());
