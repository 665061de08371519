// The search page. The build writes one entry for each section, in plain words.
import MiniSearch from "minisearch";

const SHOWN = 30;
const EXCERPT = 220;
// Readers look for an explanation more often than for a function.
const WEIGHTS = { chapter: 1, page: 0.7, exercise: 0.5, term: 0.45, api: 0.15 };
// Japanese has no spaces. Its characters are indexed singly, and a run of them must then stand in the text.
const JAPANESE = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー]";
const RUN = new RegExp(`${JAPANESE}+`, "gu");
// A number stays whole, with its separators.
const WORD = new RegExp(`\\d+(?:[.,\u202f]\\d+)*|${JAPANESE}|(?:(?!${JAPANESE})[\\p{L}\\p{M}])+`, "gu");

/** One spelling for 1,296 and 1296, for Straße and strasse, and for an English word and its plural. */
function spelt(word) {
  const plain = word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ß", "ss");
  return /^\d/.test(plain) ? plain.replace(/[, ](?=\d{3}\b)/g, "").replace(",", ".") : plain.replace(/(?<=\w\w[^s])s$/, "");
}

const runs = (query) => query.normalize("NFKC").match(RUN) ?? [];
const words = (text) => text.replace(/(?<=\d)\s(?=\d{3}\b)/g, "").normalize("NFKC").match(WORD) ?? [];
const phrase = (text) => ` ${words(text).map(spelt).join(" ")} `;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The stretch of text that holds most of the words found, with those marked. */
function excerpt(text, terms) {
  const wanted = runs(field.value);
  const isFound = ([word]) => (runs(word).length ? wanted.includes(word) : terms.includes(spelt(word)));
  const hits = [...text.matchAll(new RegExp([...wanted, WORD.source].join("|"), "gu"))].filter(isFound);
  const within = (from) => hits.filter(({ index }) => index >= from && index < from + EXCERPT * 0.7);
  const variety = ({ index }) => new Set(within(index).map(([word]) => spelt(word))).size;
  const first = hits.reduce((best, hit) => (variety(hit) > variety(best) ? hit : best), hits[0])?.index ?? 0;
  const gaps = [...text.matchAll(/[ 、。]/g)].map(({ index }) => index + 1);
  const start = first < 60 ? 0 : (gaps.findLast((gap) => gap <= first - 50) ?? 0);
  const end = gaps.find((gap) => gap > start + EXCERPT) ?? text.length;
  const parts = [start ? "… " : ""];
  let done = start;
  for (const { 0: word, index } of hits.filter(({ index }) => index >= start && index < end)) {
    parts.push(text.slice(done, index), element("mark", {}, word));
    done = index + word.length;
  }
  return [...parts, text.slice(done, end), end < text.length ? " …" : ""];
}

const [form, status, list] = ["form", "[role=status]", "ul"].map((part) => document.querySelector(`.book-search ${part}`));
const field = form.elements.q;
field.value = new URLSearchParams(location.search).get("q") ?? "";
field.focus();

function searchIn(sections) {
  const index = new MiniSearch({ fields: ["title", "terms", "text"], tokenize: words, processTerm: spelt });
  index.addAll(sections.map((section, id) => ({ id, ...section })));
  return (query) => {
    const options = {
      combineWith: "AND",
      prefix: (term) => /^\D{4}/.test(term),
      filter: ({ id }) => runs(query).every((run) => `${sections[id].title} ${sections[id].text}`.includes(run)),
      boost: { title: 2, terms: 4 },
      boostDocument: (id) => WEIGHTS[sections[id].kind] * (phrase(`${sections[id].title} ${sections[id].text}`).includes(phrase(query)) ? 3 : 1),
    };
    const exact = index.search(query, options);
    const found = exact.length ? exact : index.search(query, { ...options, fuzzy: (term) => /^\D{5}/.test(term) && 0.2 });
    return found.slice(0, SHOWN).map(({ id, terms }) => ({ ...sections[id], terms }));
  };
}

function show(results) {
  list.replaceChildren(
    ...results.map(({ address, title, page, text, terms }) =>
      element(
        "li",
        {},
        element("a", { href: address }, title),
        element("small", {}, page === title ? "" : page),
        element("p", {}, ...excerpt(text, terms)),
      ),
    ),
  );
  status.textContent = results.length || !field.value.trim() ? "" : status.dataset.nothing;
}

try {
  const search = searchIn(await (await fetch(document.querySelector(".book-search").dataset.sections)).json());
  const update = (event) => {
    event?.preventDefault();
    history.replaceState(null, "", `?${new URLSearchParams({ q: field.value })}`);
    show(search(field.value));
  };
  form.addEventListener("submit", update);
  field.addEventListener("input", update);
  update();
} catch {
  status.textContent = status.dataset.failed;
}
