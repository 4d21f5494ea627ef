// The offer of a round robin, on the first page.
"use strict";

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.system) return;
  const { system, rounds } = target.form.elements;
  system.value = target.dataset.system;
  rounds.value = "";
  system.closest("details").open = true;
  system.dispatchEvent(new Event("input", { bubbles: true }));
});
