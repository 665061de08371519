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

// The ways to number one of several: type II error, Fehler zweiter Art, 第二種.
const NUMBERED = ["i|erste[rn]?|一", "ii|zweite[rn]?|二", "iii|dritte[rn]?|三", "iv|vierte[rn]?|四"].map((ways) => new RegExp(`^(${ways})$`));

const inHiragana = (text) => text.replace(/[ァ-ヶ]/g, (letter) => String.fromCharCode(letter.charCodeAt() - 0x60));

/** One spelling for 1,296 and 1296, Straße and strasse, サイコロ and さいころ, II and 2, and an English word and its plural. */
function spelt(word) {
  const plain = inHiragana(word).normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replaceAll("ß", "ss");
  const number = NUMBERED.findIndex((ways) => ways.test(plain)) + 1;
  if (number) return String(number);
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
  const wanted = runs(field.value).map(inHiragana);
  const isFound = ([word]) => (runs(word).length ? wanted.includes(word) : terms.includes(spelt(word)));
  const hits = [...inHiragana(text).matchAll(new RegExp([...wanted, WORD.source].join("|"), "gu"))].filter(isFound);
  const within = (from) => hits.filter(({ index }) => index >= from && index < from + EXCERPT * 0.7);
  const variety = ({ index }) => new Set(within(index).map(([word]) => spelt(word))).size;
  const first = hits.reduce((best, hit) => (variety(hit) > variety(best) ? hit : best), hits[0])?.index ?? 0;
  const gaps = [...text.matchAll(/[ 、。]/g)].map(({ index }) => index + 1);
  const start = first < 60 ? 0 : (gaps.findLast((gap) => gap <= first - 50) ?? 0);
  const end = gaps.find((gap) => gap > start + EXCERPT) ?? text.length;
  const parts = [start ? "… " : ""];
  let done = start;
  for (const { 0: word, index } of hits.filter(({ index }) => index >= start && index < end)) {
    parts.push(text.slice(done, index), element("mark", {}, text.substr(index, word.length)));
    done = index + word.length;
  }
  return [...parts, text.slice(done, end), end < text.length ? " …" : ""];
}

const [form, status, list] = ["form", "[role=status]", "ul"].map((part) => document.querySelector(`.book-search ${part}`));
const field = form.elements.q;
field.value = new URLSearchParams(location.search).get("q") ?? "";
field.focus();

function searchIn(sections) {
  const index = new MiniSearch({ fields: ["title", "names", "terms", "text"], tokenize: words, processTerm: spelt });
  index.addAll(sections.map((section, id) => ({ ...section, id, names: section.names.join(" ") })));
  const phrases = [];
  const holds = (id, wanted) => {
    const { title, names, text } = sections[id];
    return (phrases[id] ??= [title, ...names, text].map(phrase).join("|")).includes(wanted);
  };
  return (query) => {
    const [whole, wantedRuns] = [phrase(query), runs(query).map(phrase)];
    const options = {
      combineWith: "AND",
      prefix: (term) => /^\D{4}/.test(term),
      filter: ({ id }) => wantedRuns.every((run) => holds(id, run)),
      boost: { title: 2, names: 2, terms: 4 },
      boostDocument: (id) => WEIGHTS[sections[id].kind] * (holds(id, whole) ? 3 : 1),
    };
    const exact = index.search(query, options);
    const found = exact.length ? exact : index.search(query, { ...options, fuzzy: (term) => /^\D{5}/.test(term) && 0.2 });
    const rank = ({ id }) => (sections[id].names.some((name) => phrase(name) === whole) ? WEIGHTS[sections[id].kind] : 0);
    const ranked = found.map((hit) => ({ ...sections[hit.id], terms: hit.terms, rank: rank(hit) }));
    return ranked.sort((one, other) => other.rank - one.rank).slice(0, SHOWN);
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
