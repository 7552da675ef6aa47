// Synchronizes a lab's settings and work with its Python object, through `app/labs/common/panel_link.py`.
// One message is in flight at a time, so a slow Python callback skips updates and builds no backlog.
import { serverConnection } from "./reconnection.js";

const CHUNK_LENGTH = 1_000_000; // characters; Jupyter's server drops a connection at 10 MB
const TIMEOUT_MS = 5000; // after this, an unanswered message is presumed lost
const MIN_INTERVAL_MS = 150; // a message costs JupyterLab as much as one drag step
const ECHO_MS = 400; // in a notebook, a linked widget echoes stale values during a drag

const isEqual = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

// With ASCII only, a chunk boundary cannot split a surrogate pair.
const escapeNonAscii = (text) =>
  text.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

export class PythonLink {
  viewId = String(Math.random()); // one Python component can have several views
  messageCount = 0;
  pendingMessage = null; // the message that Python has not replied to yet
  throttleTimer = null; // set while a send is postponed
  isHandshakeDone = false;
  lastSendTime = -Infinity;

  // With `hidesUserData`, the student's tables and column names are never sent to Python.
  constructor(lab, model, initialState, hidesUserData = false) {
    Object.assign(this, { lab, hidesUserData });
    lab.onChange = () => this.sendChanges();
    serverConnection.links.add(this);
    this.attach(model, initialState);
  }

  // Called again with the new `model` after a reconnection. If the server has started a new
  // session, its lab is in the initial state, and all the page's changes are sent to it.
  attach(model, { settings, work }) {
    if (model.link_id !== this.linkId)
      this.synced = { settings: { ...settings }, work: { ...work } }; // Python's last known state
    Object.assign(this, { model, linkId: model.link_id, isHandshakeDone: false });
    this.lastSendTime = -Infinity; // a pending message was lost
    model.on("msg:custom", (text) => this.handleMessage(JSON.parse(text)));
    this.sendChanges();
  }

  close() {
    serverConnection.links.delete(this);
    clearTimeout(this.throttleTimer);
    clearTimeout(this.echoTimer);
    this.lab.onChange = () => {};
  }

  // Work parts are immutable, so they are compared by identity. A deleted part is sent as null.
  computeChanges() {
    const { state, program, plan } = this.lab;
    if (this.hidesUserData && program.shows_work?.(state)) return { settings: {}, work: {} };
    const computeDiff = (current, previous, isSame) =>
      Object.fromEntries(
        Object.keys({ ...previous, ...current })
          .filter((name) => !isSame(current[name], previous[name]))
          .map((name) => [name, current[name] ?? null]),
      );
    const settings = computeDiff(state.settings, this.synced.settings, isEqual);
    if (!this.hidesUserData)
      return { settings, work: computeDiff(state.work, this.synced.work, Object.is) };
    // A user table's column names remain in the settings after another table is selected.
    if (Object.keys(state.work).some((name) => name.includes("/own-"))) {
      for (const name in settings) if (plan.rules[name].kind === "text") delete settings[name];
    }
    return { settings, work: {} };
  }

  sendChanges() {
    if (serverConnection.isLost) return;
    const elapsed = performance.now() - this.lastSendTime;
    if (this.throttleTimer || (this.pendingMessage && elapsed < TIMEOUT_MS)) return;
    const { settings, work } = this.computeChanges();
    if (this.isHandshakeDone && Object.keys({ ...settings, ...work }).length === 0) return;
    if (elapsed < MIN_INTERVAL_MS) {
      this.throttleTimer = setTimeout(() => {
        this.throttleTimer = null;
        this.sendChanges();
      }, MIN_INTERVAL_MS - elapsed);
      return;
    }
    // The timed-out message may still arrive, so resend its keys with their current values.
    const { state } = this.lab;
    for (const name in this.pendingMessage?.work) work[name] = state.work[name] ?? null;
    for (const name in this.pendingMessage?.settings) {
      if (!(name in settings)) settings[name] = this.synced.settings[name];
    }
    const unsent = escapeNonAscii(
      JSON.stringify({ settings, work, greeting: !this.isHandshakeDone }),
    );
    this.pendingMessage = { id: `${this.viewId}/${++this.messageCount}`, settings, work, unsent };
    Object.assign(this.synced.settings, settings);
    applyWorkChanges(this.synced.work, work);
    this.sendChunk();
  }

  // Python requests each further chunk, because a notebook would merge chunks sent together.
  sendChunk() {
    const { id, unsent } = this.pendingMessage;
    this.pendingMessage.unsent = unsent.slice(CHUNK_LENGTH);
    this.lastSendTime = performance.now();
    this.model.send_msg({
      id,
      piece: unsent.slice(0, CHUNK_LENGTH),
      last: unsent.length <= CHUNK_LENGTH,
    });
  }

  // Python always sends every setting, so a later message supersedes a postponed one.
  handleMessage(message) {
    if (message.wants) return message.wants === this.pendingMessage?.id && this.sendChunk();
    clearTimeout(this.echoTimer);
    const delay = this.lastSendTime + ECHO_MS - performance.now();
    const mayBeEcho = !message.answers && Object.keys(message.work).length === 0 && delay > 0;
    if (mayBeEcho) this.echoTimer = setTimeout(() => this.handleMessage(message), delay);
    else this.applyMessage(message);
  }

  // On a conflict, a local change that Python has not seen takes precedence.
  applyMessage({ answers, settings, work }) {
    const { lab, synced, pendingMessage } = this;
    const isReply = answers === pendingMessage?.id;
    const parts = Object.fromEntries(
      Object.entries(work).filter(
        ([name, part]) =>
          !(name in (pendingMessage?.work ?? {})) &&
          lab.state.work[name] === synced.work[name] &&
          !isEqual(part, synced.work[name] ?? null),
      ),
    );
    for (const target of [lab.state.work, synced.work]) applyWorkChanges(target, parts);
    const changedSettings = {};
    for (const [name, value] of Object.entries(pendingMessage && !isReply ? {} : settings)) {
      const shown = lab.state.settings[name];
      if (isEqual(shown, synced.settings[name]) && !isEqual(shown, value))
        changedSettings[name] = value;
      synced.settings[name] = value;
    }
    if (isReply) Object.assign(this, { pendingMessage: null, isHandshakeDone: true });
    if (Object.keys({ ...changedSettings, ...parts }).length > 0) {
      lab.tween.stop();
      lab.hasUserChanges = lab.lessonController.hasActed = true;
      lab.set(changedSettings);
    } else if (isReply) {
      this.sendChanges();
    }
  }
}

// Mutate `work` in place, because labs can share it.
function applyWorkChanges(work, parts) {
  for (const [name, part] of Object.entries(parts)) {
    if (part === null) delete work[name];
    else work[name] = part;
  }
}
