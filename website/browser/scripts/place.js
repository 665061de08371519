// Remembers where the reader is in a chapter, so that the introduction's button can lead back there.
import { get } from "idb-keyval";
import { begunChapters, routeChapters } from "./progress.js";
import { here, linkTo, titleOf, unfold } from "./route.js";
import { links, put } from "./shelves.js";

const KEY = "place";
const REST_MS = 400;

function remember() {
  const passed = [...document.querySelectorAll("article section section[id]")].filter((section) => section.getBoundingClientRect().top < innerHeight / 3);
  put(KEY, { chapter: here, section: passed.at(-1)?.id ?? "" }, links()).catch(() => {}); // it is only a convenience
}

/** Saved work that was imported, or is from an earlier edition, has no place. Its last chapter stands in. */
async function lastPlace() {
  const stored = await get(KEY, links()).catch(() => {});
  if (stored) return stored;
  const begun = (await begunChapters()).map(({ number }) => number);
  const chapter = (routeChapters() ?? begun).findLast((number) => begun.includes(number));
  return chapter && { chapter, section: "" };
}

async function offer(button) {
  const place = await lastPlace();
  const link = linkTo(place?.chapter);
  unfold(link ?? linkTo(1));
  if (!link) return;
  button.href = `${link.href}#${place.section}`;
  button.querySelector("strong").textContent = button.closest("[data-continue]").dataset.continue;
  button.querySelector("em").textContent = titleOf(link);
}

const start = document.querySelector(".start a");
if (start) {
  addEventListener("pageshow", ({ persisted }) => persisted && offer(start));
  addEventListener("db-route-followed", () => offer(start));
  offer(start);
} else if (here) {
  let rest;
  addEventListener("scroll", () => {
    clearTimeout(rest);
    rest = setTimeout(remember, REST_MS);
  });
  remember();
}
