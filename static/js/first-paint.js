// The build draws a newcomer's table and chart into the page: see tools/first_paint.py. They stay
// hidden until this script has found that nothing is stored, and that the address asks for nothing.
(() => {
  "use strict";

  // Python calls this just before it draws, so it starts from the markup as it was written.
  window.clearFirstPaint = () => {
    for (const element of document.querySelectorAll("[data-unpainted]")) {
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
    dataset.painted = "";
  }

  function hasSaves() {
    try {
      return Object.keys(localStorage).some((key) => key.startsWith("upcard:"));
    } catch {
      return false;
    }
  }

  if (location.search || location.hash || hasSaves()) clearFirstPaint();
  else show();
  // A link that is pasted into the address while Python is still on its way.
  addEventListener("hashchange", clearFirstPaint);
})();
