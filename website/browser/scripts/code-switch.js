// The switch that hides all code.
import { rememberedChoice } from "./choice.js";

const choose = rememberedChoice("code");
const box = document.querySelector("[data-show-code]");

if (box) {
  box.checked = document.documentElement.dataset.code !== "hide";
  box.onchange = () => choose(box.checked ? "show" : "hide");
}
