// What a page for one activity runs, beside site.js.
import "./offline.js";

// The book does not belong in a frame. Only where no tab may be opened does it appear there.
if (window !== top) {
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([download])");
    if (link && open(link.href)) event.preventDefault();
  });
}
