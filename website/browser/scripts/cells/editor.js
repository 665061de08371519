// CodeMirror, set up for a phone, a keyboard and a screen reader.
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, undo } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { button, element } from "./elements.js";

// The classes of Pygments, so that the code keeps its colours, in light and in dark.
const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "mi" },
  { tag: tags.comment, class: "c1" },
  { tag: tags.operator, class: "o" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);
// What a phone's keyboard hides on its second and third layer.
const SIGNS = [...'()[]:="*_'];

function keysFor(view, notes) {
  const key = (face, label, press) => Object.assign(button(face, () => press(view)), { ariaLabel: label, title: label, tabIndex: -1 });
  const type = (sign) => () => view.dispatch(view.state.replaceSelection(sign), { userEvent: "input.type", scrollIntoView: true });
  const keys = [key("⇥", notes.indent, indentMore), key("⇤", notes.unindent, indentLess), ...SIGNS.map((sign) => key(sign, sign, type(sign))), key("↶", notes.undo, undo)];
  // The focus, and with it the keyboard, stays with the code.
  return Object.assign(element("div", "cell-keys", ...keys), { role: "group", ariaLabel: notes.keys, onmousedown: (event) => event.preventDefault() });
}

/** Put an editor before the `listing`. Tab is left to the browser, and so leaves it. */
export function editorAt(listing, { code, label, notes, onChange, onRun }) {
  const run = () => (onRun(), true);
  const view = new EditorView({
    doc: code,
    extensions: [
      keymap.of([{ key: "Shift-Enter", run }, { key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
      [pythonLanguage, indentUnit.of("    "), indentOnInput(), syntaxHighlighting(COLOURS), bracketMatching()],
      [history(), lineNumbers(), highlightSpecialChars({ addSpecialChars: /[\u00a0\u3000]/ }), EditorView.lineWrapping],
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      // Clear of the page's header and of the keys.
      EditorView.scrollMargins.of(() => ({ top: 60, bottom: 50 })),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && !transactions.some((one) => one.annotation(Transaction.remote))) onChange(state.doc.toString());
      }),
    ],
  });
  const box = element("div", "cell-editor", view.dom);
  // The keys stay. If they went with the focus, Run would slide from under the finger that presses it.
  view.dom.addEventListener("focusin", () => box.append(keysFor(view, notes)), { once: true });
  listing.before(box);
  return {
    /** Show other code, without `onChange`. Undo brings back what stood there. */
    show(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations: Transaction.remote.of(true) });
    },
    focus(place, typed) {
      view.focus();
      if (place !== undefined) view.dispatch({ selection: { anchor: Math.min(place, view.state.doc.length) } });
      if (typed) view.dispatch(view.state.replaceSelection(typed));
    },
  };
}
