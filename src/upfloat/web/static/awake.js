// Keeps the projector's screen from going to sleep.
"use strict";

(() => {
  let video;

  // Browsers offer the wake lock only on HTTPS and on the desk's own computer. Elsewhere, Chromium
  // and Firefox keep the screen on while they show a live video, so we show one of a blank dot.
  function playBlankVideo() {
    if (!video) {
      const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
      const paint = () => canvas.getContext("2d").clearRect(0, 0, 2, 2);
      paint();
      video = Object.assign(document.createElement("video"), { id: "awake", muted: true, playsInline: true });
      video.setAttribute("aria-hidden", "true");
      video.srcObject = canvas.captureStream();
      document.body.append(video);
      setInterval(paint, 1000);
    }
    return video.play();
  }

  async function stayAwake() {
    if (document.hidden) return;
    try {
      await navigator.wakeLock.request();
    } catch {
      playBlankVideo().catch(() => {}); // if it needs a click first, the next one tries again
    }
  }

  document.addEventListener("visibilitychange", stayAwake);
  addEventListener("click", () => video?.paused && stayAwake());
  stayAwake();
})();
