// The build draws a newcomer's table, chart and edge into the page: see tools/first_paint.py. They
// stay hidden until this script has found that nothing is stored and the address asks for nothing.
(() => {
  "use strict";

  // Python calls this just before it draws, so it starts from the markup as it was written. It
  // draws the edge a moment after the table, and a newcomer's can stay until then.
  window.clearFirstPaint = (keepsEdge = false) => {
    const kept = keepsEdge && isNewcomer() ? document.getElementById("edge-figures") : null;
    for (const element of document.querySelectorAll("[data-unpainted]")) {
      if (kept?.contains(element)) continue;
      const { attributes, html } = JSON.parse(element.dataset.unpainted);
      for (const [name, value] of Object.entries(attributes)) {
        if (value === null) element.removeAttribute(name);
        else element.setAttribute(name, value);
      }
      if (html !== undefined) element.innerHTML = html;
      delete element.dataset.unpainted;
    }
    delete document.documentElement.dataset.painted;
  };

  function regionOf(language) {
    try {
      return new Intl.Locale(language).maximize().region ?? "";
    } catch {
      return ""; // Some systems report a language that is no valid tag, such as "C".
    }
  }
  window.localRegion = regionOf(navigator.language);

  // The build draws in dollars.
  function show() {
    const { dataset, style } = document.documentElement;
    const sign = JSON.parse(document.currentScript.dataset.signs)[localRegion] ?? "$";
    style.setProperty("--currency", `"${sign}"`);
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) texts.currentNode.data = texts.currentNode.data.replaceAll("$", sign);
    const edge = document.getElementById("edge");
    edge.dataset.ev = document.currentScript.dataset.edge;
    edge.ariaBusy = "false";
    dataset.painted = "";
  }

  function hasSaves() {
    try {
      return Object.keys(localStorage).some((key) => key.startsWith("upcard:"));
    } catch {
      return false;
    }
  }

  const isNewcomer = () => !(location.search || location.hash || hasSaves());

  if (isNewcomer()) show();
  else clearFirstPaint();
  // While Python is on its way, a link may be pasted into the address, or another tab may save.
  for (const type of ["hashchange", "storage"]) addEventListener(type, () => clearFirstPaint());
})();
