// A choice that holds for the whole book. The page's head has set it from the address or from the last time.
const { dataset } = document.documentElement;

/** Returns the function that changes `data-<name>` of the page, and remembers it. */
export function rememberedChoice(name) {
  function choose(choice) {
    dataset[name] = choice;
    dispatchEvent(new Event("db-work-changed"));
    try {
      localStorage.setItem(`five-dice ${name}`, choice);
    } catch {} // on a full device it holds for this page
  }

  // A teacher's link chooses once. Left in the address, it would overrule the reader at each reload.
  const address = new URL(location);
  if (address.searchParams.has(name)) {
    choose(dataset[name]);
    address.searchParams.delete(name);
    history.replaceState(history.state, "", address);
  }
  return choose;
}
