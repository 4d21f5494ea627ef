// A prize list that was typed but not saved is still there on coming back to the page.
"use strict";

(() => {
  const key = `upfloat-prizes:${location.pathname}`;
  const box = () => document.querySelector("textarea[name=prizes]");

  function remember() {
    const { value: typed, defaultValue: saved } = box();
    if (typed === saved) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify({ typed, saved }));
    document.getElementById("prizes-unsaved").hidden = typed === saved;
  }

  const kept = JSON.parse(sessionStorage.getItem(key));
  // If another list has been saved since, that one is shown.
  if (kept?.saved === box().defaultValue) box().value = kept.typed;
  remember();
  document.addEventListener("input", remember);
  document.addEventListener("upfloat:refreshed", remember);
})();
