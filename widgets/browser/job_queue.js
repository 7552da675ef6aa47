// Runs jobs in order, and paints a busy notice before each one that `program.waiting` calls slow.

const PAINT_TIMEOUT_MS = 100; // a hidden tab paints no frame

const waitForPaint = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, PAINT_TIMEOUT_MS);
  });

export class JobQueue {
  pendingCount = 0;
  queue = Promise.resolve();

  constructor(lab) {
    this.lab = lab;
    this.notice = Object.assign(document.createElement("p"), { className: "waiting" });
    this.notice.setAttribute("role", "status");
    if (lab.program.waiting) lab.root.append(this.notice);
  }

  // Return the result of `job`, or a promise of it if the job is queued.
  run(event, job) {
    const { lab, notice } = this;
    const text = lab.program.waiting?.(lab.state, event);
    if (!text && this.pendingCount === 0) return job();
    this.pendingCount++;
    lab.root.setAttribute("aria-busy", "true");
    if (text) notice.textContent = text;
    const result = this.queue.then(() => text && waitForPaint()).then(job);
    this.queue = result
      .then(() => lab.pendingRefresh)
      .catch(reportError)
      .then(() => {
        if (--this.pendingCount > 0) return;
        lab.root.removeAttribute("aria-busy");
        notice.replaceChildren();
      });
    return result;
  }
}
