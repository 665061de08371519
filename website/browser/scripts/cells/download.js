// The page's notebook, with the reader's edits in it.

// As in the build's sources.py.
const LISTING = /^```python\n([^]*?)\n```$/gm;

/** `edits` has the code by id. The outputs of the cells that are `outOfDate` are left out. */
function withEdits(notebook, edits, outOfDate) {
  const left = new Map(edits);
  const taken = (id, otherwise) => [left.get(id) ?? otherwise, left.delete(id)][0];
  for (const cell of notebook.cells) {
    const source = [cell.source].flat().join("");
    let place = 0;
    if (cell.cell_type === "code" && outOfDate(cell.id)) Object.assign(cell, { outputs: [], execution_count: null });
    cell.source =
      cell.cell_type === "code"
        ? taken(cell.id, source)
        : source.replace(LISTING, (_all, code) => `\`\`\`python\n${taken(`${cell.id}.${++place}`, code)}\n\`\`\``);
  }
  // The notebook may be of another edition, or the book may have lost the cell.
  for (const [id, source] of left) {
    notebook.cells.push({ cell_type: "code", id: id.replace(/\W/g, "-").slice(0, 64), metadata: {}, source, outputs: [], execution_count: null });
  }
  return notebook;
}

export async function download(address, edits, outOfDate) {
  const notebook = withEdits(await (await fetch(address)).json(), edits, outOfDate);
  const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" }));
  Object.assign(document.createElement("a"), { href, download: address.split("/").pop() }).click();
}
