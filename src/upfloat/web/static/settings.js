// A form of settings: one group in view, a sign of unsaved changes, and errors at their fields.
"use strict";

(() => {
  const { on, byId } = Upfloat;
  const form = () => document.querySelector("form[data-settings]");
  const groups = () => [...document.querySelectorAll("[data-group]")];
  const linkTo = (group) => byId(`to-${group.dataset.group}`);
  let current = byId(location.hash.slice(1))?.closest("[data-group]")?.id;

  function isChanged(field, shown) {
    if (field.name === "_align") return field.checked;
    const text = field.type === "checkbox" ? String(field.checked) : field.value;
    return field.type !== "hidden" && field.name in shown && text.trim() !== shown[field.name].trim();
  }

  function changedFields() {
    const shown = JSON.parse(form()?.elements._shown.value ?? "{}");
    return [...(form()?.elements ?? [])].filter((field) => isChanged(field, shown));
  }

  function update() {
    const changed = changedFields();
    const visible = byId(current) ?? groups()[0];
    for (const sign of document.querySelectorAll("[data-when-unsaved]")) sign.hidden = !changed.length;
    for (const group of groups()) {
      const link = linkTo(group);
      group.hidden = group !== visible;
      link.setAttribute("aria-current", group === visible);
      link.querySelector(".unsaved").hidden = !changed.some((field) => group.contains(field));
    }
  }

  function reveal(element) {
    current = element.closest("[data-group]")?.id ?? current;
    if (current) history.replaceState(null, "", `#${current}`);
    element.closest("details")?.setAttribute("open", "");
    update();
  }

  on("click", (event) => {
    const link = event.target.closest(".settings-groups a");
    if (!link) return;
    event.preventDefault();
    reveal(byId(link.hash.slice(1)));
  });

  on("click", ({ target }) => {
    const system = target.dataset.chooseSystem;
    if (!system) return;
    for (const [name, value] of [["pairing.system", system], ["pairing.acceleration", "none"]]) {
      if (byId(name)) byId(name).value = value;
    }
    byId("pairing.rounds").value = byId("pairing.rounds").defaultValue;
    htmx.trigger(form(), "submit");
  });

  // Errors

  // The browser can point only at a field that is in view.
  document.addEventListener("invalid", ({ target }) => {
    if (target === form()?.querySelector(":is(input, select, textarea):invalid")) reveal(target);
  }, true);

  // This comes before desk.js fills the form's place for problems, and moves that to the field.
  on("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
    if (elt !== form()) return;
    elt.querySelector(".problems")?.remove();
    const answer = new DOMParser().parseFromString(xhr.responseText, "text/html");
    const field = elt.elements.namedItem(answer.querySelector(".problem")?.dataset.field ?? "");
    if (!field?.closest) return;
    reveal(field);
    const place = Object.assign(document.createElement("div"), { className: "problems", id: "settings-problem" });
    (field.closest("label") ?? field).after(place);
  });

  // Leaving. Some tablets ignore beforeunload, so links ask by themselves.

  let mayLeave = false;

  on("click", (event) => {
    const link = event.target.closest("a[href]:not([download], [target], [href^='#'])");
    if (!link || event.ctrlKey || event.metaKey || !changedFields().length) return;
    mayLeave = confirm(form().dataset.leaving);
    if (!mayLeave) event.preventDefault();
  });

  addEventListener("beforeunload", (event) => {
    if (!mayLeave && changedFields().length) event.preventDefault();
  });

  on("reset", () => {
    form().querySelector(".problems")?.remove();
    form().querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
    setTimeout(() => form().dispatchEvent(new Event("input", { bubbles: true })));
  });
  addEventListener("hashchange", () => byId(location.hash.slice(1)) && reveal(byId(location.hash.slice(1))));
  on("input", update);
  on("upfloat:refreshed", update);
  update();
})();
