// Starts Python as early as it can, and then site.js. This stands in the page itself, in old
// JavaScript, so that it runs, and can say what is wrong, where a module cannot.
(function () {
  var folder = document.currentScript.getAttribute("data-scripts");
  var catalogue = document.currentScript.getAttribute("data-catalogue");
  var table = document.currentScript.getAttribute("data-table");
  var obstacle = findObstacle();

  function findObstacle() {
    if (location.protocol === "file:") return "fromFile";
    if (typeof WebAssembly !== "object") return "noWebAssembly";
    var nests = window.CSS && CSS.supports("selector(&)");
    return nests ? "" : "oldBrowser";
  }

  function giveUp(reason) {
    var notes = JSON.parse(document.getElementById("db-notes").textContent);
    [].forEach.call(document.querySelectorAll("[data-activity]"), function (root) {
      var note = root.querySelector(".db-host");
      note.textContent = notes[reason];
      note.className = "db-host db-failed";
      root.setAttribute("aria-busy", "false");
      // Such a browser cannot draw the dice either.
      if (reason === "oldBrowser") root.innerHTML = "<blockquote>" + note.outerHTML + "</blockquote>";
    });
  }

  window.startPython = function () {
    var name = catalogue && new URL(catalogue, location).href;
    var worker = (window.pythonWorker = new Worker(folder + "worker.js", { type: "module", name: name }));
    worker.onerror = function () {
      worker.failed = true;
    };
    return worker;
  };

  // On a first visit site.js does this, once the page has arrived and a service worker is in charge.
  function isFirstVisit() {
    try {
      return !navigator.serviceWorker.controller;
    } catch (noServiceWorker) {
      return false;
    }
  }

  // Laying out the sections far below the screen can wait for Python, unless the reader goes there.
  function putLayoutOff() {
    var classes = document.documentElement.classList;
    function catchUp(event) {
      // The sidebar scrolls by itself, and a tap on an activity goes nowhere.
      if (event.target === document || event.target.closest("a")) classes.remove("db-starting");
    }
    classes.add("db-starting");
    ["db-started", "scroll", "click"].forEach(function (type) {
      document.addEventListener(type, catchUp, true);
    });
  }

  function opensAtTop() {
    var visit = performance.getEntriesByType("navigation")[0];
    return !location.hash && visit && visit.type === "navigate";
  }

  if (!obstacle && !isFirstVisit()) {
    startPython();
    if (opensAtTop()) putLayoutOff();
    if (table) pythonWorker.postMessage({ expected: table });
  }

  function goOn() {
    if (obstacle) return giveUp(obstacle);
    var site = document.createElement("script");
    site.type = "module";
    site.src = folder + "site.js";
    site.onerror = function () {
      giveUp("unloaded");
    };
    document.head.appendChild(site);
  }

  // The page is parsed, but the theme's scripts have yet to run.
  if (document.readyState === "loading") document.addEventListener("readystatechange", goOn, { once: true });
  else goOn();
})();
