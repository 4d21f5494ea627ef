// The preview of a split follows its limits as they are typed.
"use strict";

(() => {
  const PAUSE = 250;
  const { byId, on } = Upfloat;
  let timer = null;

  // The address says what is previewed, so that every refresh keeps to it.
  function preview() {
    history.replaceState(null, "", `?${new URLSearchParams(new FormData(byId("split-choice")))}`);
    Upfloat.refresh("[data-live]");
  }

  on("input", ({ target }) => {
    if (target.id !== "limits") return;
    // The old preview must not be accepted for the new limits.
    byId("split-preview").querySelector("button")?.setAttribute("disabled", "");
    clearTimeout(timer);
    timer = setTimeout(preview, PAUSE);
  });

  on("submit", (event) => event.target.id === "split-choice" && event.preventDefault());
})();
