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

  function show(main) {
    shown = main.innerHTML;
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
    byId("unsent").hidden = true;
    show(answer.main);
    history.replaceState(null, "", answer.response.url);
    scrollTo(0, 0);
    isSending = false;
    later();
  });

  addEventListener("beforeunload", (event) => isSending && event.preventDefault());

  // Not while somebody is choosing: what they send is then checked against what they saw.
  const isBusy = () => isSending || document.hidden || document.querySelector(":checked, [open]");

  async function refresh() {
    const began = turn;
    const answer = isBusy() ? null : await ask(location.href);
    if (answer && began === turn && !isBusy() && answer.main.innerHTML !== shown) {
      const refusal = byId("refusal");
      show(answer.main);
      if (refusal) answer.main.prepend(refusal);
    }
    later();
  }

  let timer;
  function later() {
    clearTimeout(timer);
    timer = setTimeout(refresh, document.querySelector("[data-waiting]") ? WAITING : IDLE);
  }

  document.addEventListener("visibilitychange", refresh);
  addEventListener("online", refresh);
  shown = byId("main").innerHTML;
  later();
})();
