// Says why the app cannot run here. It is a plain script in old JavaScript, so that any browser runs it.
(function () {
  var reason = "loading";
  try {
    var isModern = navigator.serviceWorker && navigator.locks && window.WebAssembly && WebAssembly.Tag;
    if (!(isModern && window.DecompressionStream && window.caches && indexedDB && localStorage)) reason = "browser";
  } catch (refusal) {
    reason = "browser"; // storage is switched off
  }
  if (location.protocol === "file:" || window.isSecureContext === false) reason = "address";
  var parts = document.querySelectorAll("[data-state]");
  for (var place = 0; place < parts.length; place++) {
    parts[place].hidden = parts[place].getAttribute("data-state") !== reason;
  }
  document.getElementById("early").hidden = reason !== "loading" || location.hash.length > 2;
  document.getElementById("bars").hidden = reason !== "loading";
})();
