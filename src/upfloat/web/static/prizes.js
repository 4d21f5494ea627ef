// The form for an award shows, and sends, only the fields that its choices call for.
"use strict";

(() => {
  function showWhatApplies() {
    for (const part of document.querySelectorAll("fieldset[data-if]")) {
      const chosen = part.form.elements[part.dataset.if].value;
      const isListed = (part.dataset.for ?? part.dataset.unless).split(" ").includes(chosen);
      part.hidden = part.disabled = isListed === "unless" in part.dataset;
    }
  }

  document.addEventListener("change", showWhatApplies);
  document.addEventListener("upfloat:asked", showWhatApplies);
})();
