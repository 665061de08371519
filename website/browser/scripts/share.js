// The window that gives an activity's link, its code for a frame, and its QR code. Fetched when asked for.
import { encode } from "uqr";
import { element } from "./element.js";
import styles from "./share.css";

const FRAME_WIDTH = 760;
// For the link back to the book, and for the messages and results that are yet to come.
const FRAME_SPARE_HEIGHT = 130;
// What the largest QR code holds.
const QR_BYTES = 2953;
const QR_MARGIN = 4;

document.head.append(element("style", {}, styles));

// Some hosts serve page.html as page.
const { book } = document.documentElement.dataset;
const page = new URL(book ?? location.pathname, location).href.replace(/(\.html)?$/, "");
const addressOf = (isAlone) => `${page}${isAlone ? "-alone" : ""}.html`;

/** What the page for the activity alone shows with it, if that page can be had. */
async function stageOf(id) {
  const text = await fetch(addressOf(true)).then((response) => response.text(), () => "");
  return new DOMParser().parseFromString(text, "text/html").querySelector(`template[data-for~="${id}"]`)?.content;
}

/** The height that the activity, as it stands, takes in a frame. This screen may be a phone's. */
async function frameHeight(root) {
  const trial = element("div", { className: "db-trial", inert: true }, (await stageOf(root.dataset.id)) ?? root.cloneNode(true));
  trial.querySelector(`[data-id="${root.dataset.id}"]`).replaceWith(root.cloneNode(true));
  trial.querySelector("[data-opened]")?.remove();
  document.querySelector("article").append(trial);
  const { offsetHeight } = trial;
  trial.remove();
  return Math.ceil((offsetHeight + FRAME_SPARE_HEIGHT) / 10) * 10;
}

function frameCode(src, title, height) {
  const frame = element("iframe");
  const style = `border: 0; width: 100%; max-width: ${FRAME_WIDTH}px`;
  const attributes = { src, title, width: FRAME_WIDTH, height, style, allow: "fullscreen", loading: "lazy" };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

/** Black on white in any theme, with the margin that a scanner needs. */
function qrPicture(address, label) {
  const { data, size } = encode(address, { ecc: "L", boostEcc: true, border: QR_MARGIN });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}" width="1000" height="1000" shape-rendering="crispEdges"><path fill="#fff" d="M0 0h${size}v${size}H0z"/><path d="${squares}"/></svg>`;
  return element("img", { alt: label, src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
}

function button(text, name, onclick) {
  return element("button", { type: "button", className: "db-button", name, onclick }, text);
}

/** A field under its label, with a button that copies it. */
function copyable(field, label, copyLabel, notes) {
  const outcome = element("span", { role: "status" });
  async function copy() {
    field.select();
    // There is no clipboard without https, as in a classroom, nor in most frames.
    const isCopied = (await navigator.clipboard?.writeText(field.value).then(() => true, () => false)) || document.execCommand("copy");
    outcome.textContent = isCopied ? notes.copied : notes.copyByHand;
  }
  field.onfocus = () => field.select();
  field.onblur = () => (outcome.textContent = "");
  const labelled = element("label", { className: "db-field" }, element("span", {}, label), field);
  return element("div", {}, labelled, element("div", { className: "db-row" }, button(copyLabel, `copy-${field.name}`, copy), outcome));
}

export async function share(root, { code, notes, name, label }) {
  const linkTo = (isAlone) => `${addressOf(isAlone)}#link=${code}`;
  const link = element("input", { type: "text", name: "link", readOnly: true });
  const frame = element("input", { type: "text", name: "frame", readOnly: true });
  frame.value = frameCode(linkTo(true), `${name} – ${document.title}`, await frameHeight(root));

  const qr = element("div", { className: "db-qr" });
  const enlarge = button(notes.enlarge, "enlarge", () => {
    enlarge.textContent = dialog.classList.toggle("db-projected") ? notes.shrink : notes.enlarge;
  });
  const alone = element("button", { type: "button", className: "db-switch", name: "alone", role: "switch" }, notes.alone);
  alone.onclick = () => show(alone.ariaChecked !== "true");

  function show(isAlone) {
    alone.ariaChecked = String(isAlone);
    link.value = linkTo(isAlone);
    const fits = link.value.length <= QR_BYTES;
    qr.replaceChildren(...(fits ? [qrPicture(link.value, notes.qr), enlarge] : [element("p", { role: "status" }, notes.tooLong)]));
  }

  const heading = element("div", { className: "db-heading" }, element("p", { className: "db-title" }, label), button(notes.close, "close", () => dialog.close()));
  const dialog = element(
    "dialog",
    { className: "db-activity db-sharing", ariaLabel: label, onclose: () => dialog.remove() },
    heading,
    element("p", { className: "db-hint" }, notes.about),
    alone,
    element("div", { className: "db-ways" }, copyable(link, notes.link, notes.copyLink, notes), qr, copyable(frame, notes.frame, notes.copyFrame, notes)),
  );
  show(book !== undefined);
  document.body.append(dialog);
  dialog.showModal();
}
