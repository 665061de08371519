// The switch that hides all code. The page's head has set `data-code` from the address or the last choice.
const KEY = "five-dice code";
const { dataset } = document.documentElement;
const box = document.querySelector("[data-show-code]");

function choose(choice) {
  dataset.code = choice;
  dispatchEvent(new Event("db-work-changed"));
  try {
    localStorage.setItem(KEY, choice);
  } catch {} // on a full device it holds for this page
}

// A teacher's link chooses once. Left in the address, it would overrule the switch at each reload.
const address = new URL(location);
if (address.searchParams.has("code")) {
  choose(dataset.code);
  address.searchParams.delete("code");
  history.replaceState(history.state, "", address);
}

if (box) {
  box.checked = dataset.code !== "hide";
  box.onchange = () => choose(box.checked ? "show" : "hide");
}
