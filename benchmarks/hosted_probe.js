// Records when a lab under Panel has been drawn, and when Python has first replied to it.
// The lab may be in a shadow tree, so it is captured by intercepting the `binding` assignment.
(() => {
  const waitForFrameEnd = () =>
    new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  let latest = null;
  Object.defineProperty(HTMLElement.prototype, "binding", {
    set(lab) {
      Object.defineProperty(this, "binding", { value: (latest = lab) });
    },
  });

  async function waitUntil(predicate) {
    const start = performance.now();
    while (!predicate()) {
      if (performance.now() - start > 60_000) throw new Error("the lab never became usable");
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
  }

  // Return the milliseconds from `start` until the next lab is usable, and until it is linked.
  window.measureNextLab = async (start) => {
    latest = null;
    await waitUntil(() => latest?.model);
    await latest.figureManager.queue;
    await waitForFrameEnd();
    const usable = performance.now() - start;
    await waitUntil(() => latest.link?.isHandshakeDone);
    return { usable, linked: performance.now() - start };
  };
  if (!location.pathname.startsWith("/lab")) window.firstLab = window.measureNextLab(0);
})();
