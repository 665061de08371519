// The file in which the reader's work leaves this browser. See docs/saved-work.md.
export const FORMAT = "five-dice-work";
export const VERSION = 2;

// JupyterLite runs the scripts in a trusted cell's output unasked, and a file may be anyone's.
export const withoutTrust = (key, value) => (key === "trusted" ? undefined : value);

export function downloadWork(work, name) {
  const text = JSON.stringify({ format: FORMAT, version: VERSION, ...work }, withoutTrust, 1);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.json` }).click();
}
