// The reader's route orders the lists of chapters, and leads Next and Previous.
import { rememberedChoice } from "./choice.js";
import course from "./course.js";
import { routeChapters } from "./progress.js";

const choose = rememberedChoice("route");
const choices = document.querySelectorAll("[data-route-choice]");
const contents = document.querySelector(".book-contents");
const items = [...document.querySelectorAll("[data-by-route] [data-chapter]")];
const homes = new Map(items.map((item) => [item, item.parentElement]));
const footer = document.querySelector(".prev-next-area");
const inBookOrder = footer?.innerHTML;

/** The number of this page's chapter, or NaN. */
export const here = Number(contents.querySelector("[aria-current]")?.parentElement.dataset.chapter);
export const linkTo = (chapter) => contents.querySelector(`[data-chapter="${chapter}"] > a`);
/** Less its subtitle and its tick. */
export const titleOf = (link) => link.firstElementChild.firstChild.textContent;

/** Open the one fold of the contents that holds this link. */
export function unfold(link) {
  for (const fold of contents.querySelectorAll("details")) fold.open = fold.contains(link);
}

function arrange(route) {
  for (const item of items) {
    (route ? item.closest("[data-by-route]").querySelector("[data-off-route]") : homes.get(item)).append(item);
  }
  for (const chapter of route ?? []) {
    for (const item of items.filter(({ dataset }) => Number(dataset.chapter) === chapter)) {
      item.closest("[data-by-route]").querySelector("[data-on-route]").append(item);
    }
  }
}

/** A route's last chapter leads on to the page about progress. Every route begins as the book does. */
function lead(route) {
  footer.innerHTML = inBookOrder;
  const place = route?.indexOf(here) ?? -1;
  if (place < 0) return;
  const progress = contents.querySelector(`a[href$="/${course.progress}.html"]`);
  const neighbours = { ".left-prev": linkTo(route[place - 1]), ".right-next": linkTo(route[place + 1]) ?? progress };
  for (const [side, link] of Object.entries(neighbours).filter(([, link]) => link)) {
    footer.querySelector(side).href = link.href;
    footer.querySelector(`${side} .prev-next-title`).textContent = titleOf(link);
  }
}

function follow() {
  const route = routeChapters();
  const name = document.documentElement.dataset.route;
  for (const choice of choices) {
    if (choice.type === "radio") choice.checked = choice.value === name;
    else choice.value = name;
  }
  arrange(route);
  if (footer) lead(route);
  unfold(contents.querySelector("[aria-current]"));
  dispatchEvent(new Event("db-route-followed"));
}

for (const choice of choices) {
  choice.onchange = () => {
    choose(choice.value);
    follow();
    // Whoever chooses a route wants to see it.
    if (routeChapters()) contents.querySelector("[data-on-route]").parentElement.open = true;
  };
}
follow();
