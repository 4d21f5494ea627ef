// The offer of a round robin or of a team event, on the first page.
"use strict";

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.system) return;
  const { system, rounds } = target.form.elements;
  system.value = target.dataset.system;
  if ("clearsRounds" in target.dataset) rounds.value = "";
  system.closest("details").open = true;
  system.dispatchEvent(new Event("input", { bubbles: true }));
});
