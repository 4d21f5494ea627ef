// A link's page keeps itself up to date, and sends a result again until it is answered.
// It only ever shows what the server says. Without this script, the forms work as they are.
"use strict";

(() => {
  const [RETRY, WAITING, IDLE, PATIENCE] = [3000, 4000, 20000, 10000];
  const byId = (id) => document.getElementById(id);
  let shown = null; // the page as it last came
  let turn = 0; // rises with each sending, so that an older answer is dropped
  let isSending = false;

  async function ask(url, options) {
    const control = new AbortController();
    setTimeout(() => control.abort(), PATIENCE);
    try {
      const response = await fetch(url, { ...options, signal: control.signal });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const main = page.getElementById("main");
      return main && response.status < 500 ? { main, response } : null;
    } catch {
      return null;
    }
  }

  // The revision rises with every result in the hall, which is no reason to draw this page again.
  const gistOf = (main) => main.innerHTML.replace(/name="revision" value="\d+"/g, "");

  function show(main) {
    shown = gistOf(main);
    byId("main").replaceWith(main);
  }

  document.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    const form = event.target;
    const options = { method: "POST", body: new URLSearchParams(new FormData(form)) };
    [isSending, turn] = [true, turn + 1];
    form.setAttribute("aria-busy", "true");
    for (const control of document.querySelectorAll("input, button")) control.disabled = true;
    let answer;
    while (!(answer = await ask(form.action, options))) {
      byId("unsent").hidden = false;
      await new Promise((done) => setTimeout(done, RETRY));
    }
    // A sending that got no answer may have been saved before the link stopped working.
    const verdict = answer.main.querySelector("[data-if-unanswered]");
    if (verdict && !byId("unsent").hidden) verdict.textContent = verdict.dataset.ifUnanswered;
    byId("unsent").hidden = true;
    show(answer.main);
    history.replaceState(null, "", answer.response.url);
    scrollTo(0, 0);
    isSending = false;
    later();
  });

  addEventListener("beforeunload", (event) => isSending && event.preventDefault());

  // A choice that is not yet sent is kept, but only on the board that it was made for.
  function showWithChoice(main) {
    const chosen = document.querySelector("input:checked"), refusal = byId("refusal");
    show(main);
    if (refusal) main.prepend(refusal);
    const again = chosen && main.querySelector(`[data-board="${chosen.form.dataset.board}"] [type=radio][value="${chosen.value}"]`);
    if (!again) return;
    again.checked = true;
    again.closest("details")?.setAttribute("open", "");
  }

  // The page is as it was, so what is sent from it holds for the newer revision too.
  function takeRevision(main) {
    const revision = main.querySelector("[name=revision]")?.value;
    for (const field of document.querySelectorAll("[name=revision]")) field.value = revision;
  }

  async function refresh() {
    const began = turn;
    const answer = isSending || document.hidden ? null : await ask(location.href);
    if (answer && began === turn && gistOf(answer.main) !== shown) showWithChoice(answer.main);
    else if (answer && began === turn) takeRevision(answer.main);
    later();
  }

  let timer;
  function later() {
    clearTimeout(timer);
    timer = setTimeout(refresh, document.querySelector("[data-waiting]") ? WAITING : IDLE);
  }

  document.addEventListener("visibilitychange", refresh);
  addEventListener("online", refresh);
  shown = gistOf(byId("main"));
  later();
})();
