// What every page runs: the switch for code, the route, the offline copy, the ticks, and small repairs to the theme.
import "./code-switch.js";
import "./offline.js";
import "./place.js";
import "./route.js";
import "./ticks.js";

// Paper is white, whatever the screen.
const html = document.documentElement;
addEventListener("beforeprint", () => {
  const { theme } = html.dataset;
  html.dataset.theme = "light";
  addEventListener("afterprint", () => (html.dataset.theme = theme), { once: true });
});

for (const button of document.querySelectorAll("[data-print-page]")) button.onclick = () => print();

// Sections have the same anchors in every language.
for (const link of document.querySelectorAll(".languages a")) {
  link.addEventListener("click", () => Object.assign(link, { search: location.search, hash: location.hash }));
}

// A link to a section loads no new page, so the drawer that held it would stay open.
for (const drawer of document.querySelectorAll("dialog[id$=sidebar-modal]")) {
  drawer.addEventListener("click", ({ target }) => target.closest("a[href*='#']") && drawer.close());
}

// A formula, table or listing that is wider than the screen scrolls by itself. The keyboard can
// only scroll what it can focus.
addEventListener("load", async () => {
  await document.fonts.ready;
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    }
  });
  const wide = "div.math, .text_latex, pre, .pst-scrollable-table-container, .cell_output, .sheet";
  document.querySelectorAll(wide).forEach((element) => observer.observe(element));
});
