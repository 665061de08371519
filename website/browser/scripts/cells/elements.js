// Text that is given to these stays text.
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (label, onclick) => Object.assign(element("button", "", label), { type: "button", onclick });
export const link = (label, href, more) => Object.assign(element("a", "", label), { href }, more);
export const filled = (note, values) => note.replace(/\{(\w+)\}/g, (_all, name) => values[name]);
