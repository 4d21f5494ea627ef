// Sends a list's file as the whole body, so that the desk can write it to the disk as it comes.
"use strict";

Upfloat.on("submit", (event) => {
  const form = event.target;
  if (form.id !== "upload") return;
  event.preventDefault();
  const [file] = form.elements.file.files;
  const [bar, problems] = ["progress", ".problems"].map((it) => form.querySelector(it));
  if (file.size > form.dataset.largest) return (problems.textContent = form.dataset.tooLarge);
  if (!bar.hidden) return;
  const query = new URLSearchParams(new FormData(form));
  query.set("file", file.name);
  query.set("day", new Date(file.lastModified).toLocaleDateString("sv"));
  const request = new XMLHttpRequest();
  request.open("POST", `${form.getAttribute("action")}?${query}`);
  request.setRequestHeader("Content-Type", "application/octet-stream");
  request.setRequestHeader("X-CSRF-Token", document.body.dataset.csrf);
  request.setRequestHeader("HX-Request", "true");
  request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / (total || 1));
  request.onloadend = () => {
    const next = request.getResponseHeader("HX-Redirect");
    if (next) return location.assign(next);
    bar.hidden = true;
    problems.innerHTML = request.responseText || Upfloat.byId("unsent").innerHTML;
  };
  problems.replaceChildren();
  bar.hidden = false;
  request.send(file);
});
