// Fills in the dates of the rounds.
"use strict";

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-days]")) return;
  const { start_date: start, end_date: end } = target.form.elements;
  if (!start.valueAsDate) return start.focus();
  const rounds = [...target.form.querySelectorAll("[id^=round_dates]")];
  rounds.forEach((field, place) => {
    field.valueAsNumber = start.valueAsNumber + Math.floor(place * target.dataset.days) * 864e5;
  });
  if (end.value < rounds.at(-1).value) end.value = rounds.at(-1).value;
  end.dispatchEvent(new Event("input", { bubbles: true }));
});
