// The tab's history entries. Each stores its last screen, for Back and Forward. Browsers restore
// them with a closed tab, so a screen contains settings and never workspace data.

// Safari throws at 100 writes in 30 seconds. These limits allow a burst of 30, then 50 more.
const WINDOW_MS = 30_000;
const BURST_LIMIT = 30;
const MIN_INTERVAL_MS = 600;

export class HistoryEntries {
  screens = new Map(); // by entry id; newer than `history.state` for an inactive entry
  writeTimes = [];
  current = null;

  constructor(onWritten) {
    this.onWritten = onWritten;
  }

  hasNavigated() {
    const { id, hash, hasId } = this.current ?? {};
    return location.hash !== hash || history.state?.id !== (hasId ? id : undefined);
  }

  // Activate the browser's current entry, and return its saved screen, if any.
  enter() {
    const { id, screen } = history.state ?? {};
    const hasId = id !== undefined;
    this.current = { id: hasId ? id : Math.random(), hash: location.hash, hasId };
    this.isDirty = false;
    return this.screens.get(id) ?? screen;
  }

  record(screen) {
    this.screens.set(this.current.id, screen);
    this.isDirty = true;
    const now = performance.now();
    this.writeTimes = this.writeTimes.filter((time) => now - time < WINDOW_MS);
    const isThrottled = this.writeTimes.length >= BURST_LIMIT;
    const delay = isThrottled ? this.writeTimes.at(-1) + MIN_INTERVAL_MS - now : 0;
    if (delay > 0) this.scheduleWrite(delay);
    else this.write();
  }

  scheduleWrite(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.write(), milliseconds);
  }

  // Use `replaceState`, never `pushState`, so that a drag adds no history entries.
  write() {
    if (!this.isDirty || this.hasNavigated()) return;
    const { id } = this.current;
    const screen = this.screens.get(id);
    this.writeTimes.push(performance.now());
    try {
      history.replaceState({ id, screen }, "", screen.address);
    } catch {
      return this.scheduleWrite(MIN_INTERVAL_MS);
    }
    this.current = { id, hash: location.hash, hasId: true };
    this.isDirty = false;
    this.onWritten(location.hash);
  }
}
