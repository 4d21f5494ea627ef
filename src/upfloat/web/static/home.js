// The first page: the way to its form, and the offer of a round robin or of a team event.
"use strict";

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.system) return;
  const { system, rounds } = target.form.elements;
  system.value = target.dataset.system;
  if ("clearsRounds" in target.dataset) rounds.value = "";
  system.closest("details").open = true;
  system.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("#to-new")) return;
  event.preventDefault();
  const form = document.getElementById("new");
  form.scrollIntoView();
  form.elements.name.focus({ preventScroll: true });
});
