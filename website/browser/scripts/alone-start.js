// Shows the activity that the address names. This stands at the end of the page, before Python is joined to it.
(function () {
  function chosen() {
    var id = /^#link=\d+\.([\w-]+)/.exec(location.hash);
    return id && document.querySelector('template[data-for~="' + id[1] + '"]');
  }

  var stage = chosen();
  if (stage) {
    document.querySelector("article").appendChild(stage.content.cloneNode(true));
    document.querySelector("footer a").hash = stage.getAttribute("data-anchor");
  }
  addEventListener("hashchange", function () {
    if (chosen() !== stage) location.reload();
  });
})();
