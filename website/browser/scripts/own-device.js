// The switch above a private activity, with which the reader says that the device is her own.
import { element } from "./element.js";
import { inThisLanguage } from "./language.js";
import { isEmpty, privateWork } from "./private-work.js";

/** Show the switch, and return the activity's store. `attempt` reports a failure of storage. */
export function offerOwnDevice(root, notes, attempt) {
  const toggle = element("input", { type: "checkbox", role: "switch", autocomplete: "off" });
  const link = element("a", { href: inThisLanguage("book/reference/this-device.html") }, notes.exportOrErase);
  const kept = element("span", { role: "status" }, notes.keptInTab);
  const remove = element("button", { type: "button" }, notes.removeLeftOver);
  const leftOver = element("p", { hidden: true }, notes.leftOver, " ", remove);
  const label = element("label", {}, toggle, notes.ownDevice);
  root.before(element("div", { className: "db-own-device" }, label, element("p", {}, kept, " ", link), leftOver));

  let moves = 0;
  const store = privateWork(root.dataset.id, ({ isLasting, device }) => {
    if (moves) return;
    const sentence = isLasting ? notes.keptOnDevice : notes.keptInTab;
    // A screen reader would say it again at every key.
    if (kept.textContent !== sentence) kept.textContent = sentence;
    toggle.checked = isLasting;
    leftOver.hidden = isLasting || isEmpty(device);
  });

  async function move(task) {
    moves++;
    await attempt(task);
    moves--;
    // Where storage fails, nothing is kept and the switch must not say that it is.
    if (!(await attempt(store.state))) toggle.checked = false;
  }

  async function moveToDevice() {
    const { device, tab } = await store.state();
    const replaces = tab && !isEmpty(device) && JSON.stringify(tab) !== JSON.stringify(device);
    if (!replaces || confirm(notes.replaceLeftOver)) await store.moveToDevice();
  }

  toggle.onchange = () => move(toggle.checked ? moveToDevice : store.moveToTab);
  remove.onclick = () => move(store.moveToTab).then(() => toggle.focus());
  return store;
}
