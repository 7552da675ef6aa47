// Runs before the page's scripts, and records when the page first becomes usable.
/* global Bokeh */
const waitForFrameEnd = () =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

function waitUntilReady(key) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      const { ready } = document.documentElement.dataset;
      if (!ready || (key && ready !== key)) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(document, { subtree: true, attributeFilter: ["data-ready"] });
  });
}

const bokehIdle = new Promise((resolve) => {
  const poll = setInterval(() => {
    const isStock = !document.documentElement?.dataset.edition;
    if (isStock && !(window.Bokeh && Bokeh.documents?.[0]?.is_idle)) return;
    clearInterval(poll);
    if (isStock) resolve();
  }, 2);
});

const timeout = new Promise((_, reject) =>
  setTimeout(reject, 60_000, "the page never became usable"),
);

// Each measurement ends with the frame that shows the result.
window.probe = {
  usable: Promise.race([waitUntilReady(), bokehIdle, timeout])
    .then(waitForFrameEnd)
    .then(() => performance.now()),

  getFirstPaintTime: () => performance.getEntriesByName("first-contentful-paint")[0].startTime,

  async openLab(key) {
    const start = performance.now();
    const ready = waitUntilReady(key);
    location.hash = key;
    await ready;
    await waitForFrameEnd();
    return performance.now() - start;
  },

  getLab: () => document.querySelector("[data-lab]").binding,

  async measureAction(action) {
    const start = performance.now();
    action();
    do {
      await this.getLab().pendingRefresh;
      await this.getLab().figureManager.queue;
      await waitForFrameEnd();
    } while (this.getLab().scene.unfinished);
    return performance.now() - start;
  },

  press(selector) {
    return this.measureAction(() => document.querySelector(selector).click());
  },

  async openNextQuestion() {
    const start = performance.now();
    document.querySelector("[data-command=next-question]").click();
    await document.querySelector(".practice").practice.view.figureManager.queue;
    await waitForFrameEnd();
    return performance.now() - start;
  },

  set(settings) {
    return this.measureAction(() => this.getLab().set(settings));
  },

  async loadTable(text, rowCount) {
    const picker = document.querySelector("input[type=file]");
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "table.csv"));
    picker.files = transfer.files;
    const start = performance.now();
    picker.dispatchEvent(new Event("change"));
    while (document.querySelector("[data-readout=n]").textContent !== String(rowCount))
      await waitForFrameEnd();
    return performance.now() - start;
  },
};
