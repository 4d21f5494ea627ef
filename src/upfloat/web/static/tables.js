// A tie-break value opens into its terms, and a printout shows all that is folded away.
"use strict";

document.addEventListener("click", (event) => {
  const link = event.target.closest('.ranked a[href*="/standings/terms/"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  htmx.ajax("GET", link.getAttribute("href"), { source: link, target: "#dialog-body" });
});

addEventListener("beforeprint", () => {
  document.querySelector("[data-printed]").textContent = `· ${new Date().toLocaleString()}`;
  const folded = document.querySelectorAll("#tables details.card:not([open])");
  const unfold = (is) => folded.forEach((each) => (each.open = is));
  unfold(true);
  addEventListener("afterprint", () => unfold(false), { once: true });
});
