// Throws the introduction's dice until Python has arrived. It draws faces and counts throws; the
// dice and what is said of each throw come from `early_throws` in roll_five.py.

/** Answers Roll from now on. Returns the function that gives every throw to `take`, and then stops. */
export function throwEarly(root, take) {
  const { cubes, sentences } = JSON.parse(root.dataset.early);
  const untaken = [];
  let count = 0;
  let isOver = false;

  function roll(event) {
    if (isOver || !event.target.closest("[data-act=roll]")) return;
    event.stopPropagation();
    const row = root.querySelector(".db-dice");
    const faces = [...row.children].map(() => 1 + Math.floor(Math.random() * cubes.length));
    untaken.push(faces);
    root.querySelector(".db-big-numbers dd").textContent = (++count).toLocaleString(document.documentElement.lang);
    faces.forEach((face, place) => {
      row.children[place].innerHTML = cubes[face - 1];
      // With the key that Python will give it, the die does not tumble again.
      row.children[place].firstChild.dataset.key = count;
    });
    row.ariaLabel = faces.join("-");
    const sorted = [...faces].sort().join("");
    const sentence = Object.keys(sentences).find((said) => sentences[said].includes(sorted));
    root.querySelector(".db-status").textContent = sentence.replace("{dice}", row.ariaLabel);
  }

  root.addEventListener("click", roll, true);
  return async () => {
    // The reader may throw again while Python takes these, or is still on its way.
    while (!isOver) {
      const throws = [...untaken];
      await take(throws);
      untaken.splice(0, throws.length);
      isOver = !untaken.length;
    }
  };
}
