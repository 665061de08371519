// Wakes a page's code cells. The editor and Python are fetched only for a reader who edits or runs one.
import { savedEdits } from "./edits.js";

const { cells: address, page, lite, failed } = document.querySelector("script[data-cells]").dataset;
const CELL = ".runnable";
let waking;

const notebook = () => (waking ??= import("./cells/notebook.js").then(({ open }) => open(address, page, lite)));

async function withCell(root, use) {
  try {
    await use((await notebook()).cellAt(root));
  } catch (error) {
    console.warn(error);
    waking?.catch(() => (waking = undefined));
    root.querySelector(".cell-bar [role=status]").textContent = failed;
  }
}

/** A phone shows its keyboard only during the tap. So a field takes the focus until the editor is there. */
async function edit(root, point) {
  const field = Object.assign(document.createElement("textarea"), { className: "cell-stand-in", autocapitalize: "off" });
  root.querySelector(".cell_input").prepend(field);
  field.focus({ preventScroll: true });
  await withCell(root, (cell) => cell.edit(point, field));
  field.remove();
}

/** How many characters of the listing stand before the selection, which a tap has just put there. */
function placeIn(listing) {
  const { anchorNode, anchorOffset } = getSelection();
  if (!listing.contains(anchorNode)) return undefined;
  const before = new Range();
  before.setStart(listing, 0);
  before.setEnd(anchorNode, anchorOffset);
  return before.toString().length;
}

for (const root of document.querySelectorAll(CELL)) {
  const listing = root.querySelector(".cell_input pre");
  const button = (name) => root.querySelector(`.cell-bar [data-do=${name}]`);
  // Dragging over the code selects it for copying, as anywhere else on the page.
  listing.onclick = () => getSelection().isCollapsed && edit(root, placeIn(listing));
  Object.assign(button("edit"), { disabled: false, onclick: () => edit(root) });
  Object.assign(button("run"), { disabled: false, onclick: () => withCell(root, (cell) => cell.runOrStop()) });
}

// The calculator hands its Python to the page's cell.
addEventListener("click", ({ target }) => {
  const listing = target.closest("[data-listing]")?.previousElementSibling;
  if (listing) withCell(document.querySelector(CELL), (cell) => cell.runInstead(listing.textContent));
});

async function wakeIfEdited() {
  const edits = await savedEdits().catch(() => []);
  const isHere = ([id, edit]) => edit.code !== null && (edit.page === page || document.getElementById(`cell-${id}`));
  if (!waking && [...edits].some(isHere)) await withCell(document.querySelector(CELL), () => {});
}

document.addEventListener("visibilitychange", () => document.hidden || wakeIfEdited());
wakeIfEdited();
