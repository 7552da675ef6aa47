// Binds a lab to the DOM: dispatches events to the compiled Python and renders its scene.
// The settings live in the model that Panel makes from the lab's parameters.
import { setSilently } from "./bokeh.js";
import { LAB_COMMANDS } from "./commands.js";
import { listenToControls, sendTypedValue, showSettings } from "./controls.js";
import { FigureManager, VISIBILITY_OPTIONS } from "./figure_manager.js";
import { listenForTables, saveFile } from "./files.js";
import { listenForTerms } from "./glossary.js";
import { translate } from "./i18n.js";
import { JobQueue } from "./job_queue.js";
import { LessonController } from "./lesson_controller.js";
import { createProgram, loadWidgetModule } from "./modules.js";
import { assignIfChanged, groupThousands, patchChildren } from "./patch.js";
import { store } from "./storage.js";
import { Tween } from "./tween.js";

const IDLE_DELAY_MS = 130; // idle time before deferred updates are flushed
const ANNOUNCE_MS = 700;
const TOAST_MS = 5000;

export class LabBinding {
  onChange = () => {};
  onFlush = () => {};
  hasUserChanges = false; // since the last flush
  pendingInput = null; // the text input whose value has not been sent yet
  isDragging = false; // a slider or a plot is being dragged
  isProjectorMode = false;
  savedWork = null; // the student's work, while `state.work` is a preview's copy
  offscreenCards = new Set();
  timers = {};

  constructor(root, plan, data, scope, workspaceStore) {
    Object.assign(this, { root, plan, program: createProgram(plan.program) });
    root.binding = this; // for the console and the tests
    this.workspaceStore = plan.keepsWork ? workspaceStore : null;
    const [settings, work] = [this.getInitialSettings(), this.workspaceStore?.work ?? {}];
    this.state = {
      lab: plan.key,
      settings,
      data,
      work,
      memo: {},
      unpersisted: [],
      incremental: true,
    };
    this.workspaceStore?.load(plan.key, (formats) => {
      this.endPreview();
      this.program.restore(this.state, plan.rules, formats);
      if (this.model && root.isConnected) this.refresh();
    });
    this.saveWork();
    const queryAll = (selector) => [...root.querySelectorAll(selector)];
    this.slots = queryAll("[data-slot]").map((element) => ({
      element,
      card: element.closest(".card"),
    }));
    this.controls = queryAll("[data-setting], [data-press]");
    this.parts = queryAll("[data-part]");
    this.figureManager = new FigureManager(this);
    this.jobQueue = new JobQueue(this);
    this.tween = new Tween(this);
    this.lessonController = new LessonController(this, `${scope}/${plan.key}`);
  }

  getInitialSettings() {
    return loadWidgetModule("setting_values").get_initial_settings(this.plan.rules);
  }

  async connect(model) {
    this.model = model;
    this.addListeners();
    this.renderScene();
    await this.figureManager.start();
    this.debounce("flush", IDLE_DELAY_MS, () => this.flushDeferredUpdates());
  }

  addListeners() {
    const { root } = this;
    const sendEvent = (event) => this.send(event);
    listenToControls(this);
    this.reread = listenForTables(root, sendEvent);
    listenForTerms(root, this.plan.meanings);
    this.watchPointer();
    store.addEventListener(
      "change",
      () => root.isConnected && this.lessonController.refreshFromStorage(),
    );
    root.addEventListener("click", ({ target }) => {
      if (this.lessonController.isLocked && target.closest(".lockable, .side"))
        return this.showToast(translate("Answer the question first."));
      const button = target.closest("button:not([data-press][aria-disabled])");
      const { command, press, pauses, edit, index } = button?.dataset ?? {};
      if (command) LAB_COMMANDS[command]?.(this, button);
      else if (pauses !== undefined && this.tween.running) this.tween.stop();
      else if (press) sendEvent({ kind: "press", name: press });
      else if (edit) sendEvent({ kind: "edit", name: edit, index: Number(index), value: "" });
    });
    const visibilityObserver = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        this.offscreenCards[isIntersecting ? "delete" : "add"](target);
      }
      this.fillSlots(false);
    }, VISIBILITY_OPTIONS);
    for (const card of root.querySelectorAll(".card")) visibilityObserver.observe(card);
    if (this.workspaceStore) this.saveWorkOnExit();
  }

  watchPointer() {
    this.root.addEventListener("pointerdown", ({ target, button }) => {
      this.figureManager.hideTooltips();
      this.setDragging(button === 0 && target.closest("[type=range], .plot-area") !== null);
    });
    const handleRelease = () => {
      if (!this.isDragging) return;
      this.debounce(
        "evaluate",
        IDLE_DELAY_MS,
        () => this.isDragging || this.lessonController.evaluateTask(),
      );
      this.setDragging(false);
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, handleRelease, true);
  }

  // With a fixed height and CSS containment, the browser lays out only the controls during a drag.
  setDragging(isDragging) {
    const stack = this.root.querySelector(".stack");
    const { height } = isDragging ? stack.getBoundingClientRect() : {};
    stack.style.cssText = isDragging ? `contain: size layout; height: ${height}px` : "";
    this.isDragging = isDragging;
  }

  // A mobile browser may discard a page with no event other than `visibilitychange`.
  saveWorkOnExit() {
    const saveAll = () => {
      this.commitPendingInput();
      this.saveWork();
    };
    addEventListener("pagehide", saveAll);
    document.addEventListener("visibilitychange", () => document.hidden && this.saveWork());
    addEventListener("beforeunload", (event) => {
      saveAll();
      const { state, program, workspaceStore } = this;
      const hasVolatileEdits = !workspaceStore.isPersistent && program.has_unsaved_work(state);
      if (state.unpersisted.length === 0 && !hasVolatileEdits) return;
      event.preventDefault();
      event.returnValue = true; // Chrome before 119 ignores `preventDefault` here
    });
  }

  // Until `endPreview`, events change a copy of the work, which is never saved.
  beginPreview() {
    if (!this.workspaceStore || this.savedWork) return;
    this.saveWork();
    this.savedWork = this.state.work;
    this.state.work = { ...this.savedWork }; // parts are immutable
  }

  endPreview() {
    this.state.work = this.savedWork ?? this.state.work;
    this.savedWork = null;
  }

  saveWork() {
    if (this.savedWork) return;
    const unpersisted = this.workspaceStore?.save(this.state) ?? [];
    if (String(unpersisted) === String(this.state.unpersisted)) return;
    this.state.unpersisted = unpersisted;
    if (this.model) this.refresh();
  }

  // Typed text refers to the current state, so it must be sent before any other event.
  commitPendingInput() {
    if (this.pendingInput) sendTypedValue(this, this.pendingInput);
  }

  computeReply(event) {
    const handler = this.program.handle_event ?? null;
    return loadWidgetModule("setting_values").dispatch_event(
      this.plan.rules,
      handler,
      this.state,
      event,
    );
  }

  // Return the settings for a navigation. A lab with a workspace resolves them itself.
  resolveVisitSettings({ settings, extras, returning }) {
    if (!this.workspaceStore) return { ...this.getInitialSettings(), ...settings };
    const name = returning ? "history" : "address";
    const reply = this.computeReply({ kind: "visit", name, value: settings, extras });
    return { ...this.state.settings, ...reply.settings };
  }

  // Add the mark's x and y to `pick`: its index is valid only for the scene that was drawn.
  addPickCoordinates(pick) {
    const marks = Object.values(this.scene.plots).map((plot) => plot.marks[pick.name]);
    const mark = marks.find((candidate) => candidate?.x && candidate.y);
    return mark ? { ...pick, x: mark.x[pick.index], y: mark.y[pick.index] } : pick;
  }

  // Return the reply, or a promise of it if the event is queued.
  send(event) {
    if (event.kind === "pick") event = this.addPickCoordinates(event);
    this.commitPendingInput();
    if (event.kind === "offer") return this.dispatchEvent(event);
    return this.jobQueue.run(event, () => this.dispatchEvent(event));
  }

  dispatchEvent(event) {
    this.tween.stop();
    if (event.kind === "load") this.endPreview();
    const reply = this.computeReply(event);
    this.hasUserChanges = true;
    this.lessonController.hasActed = event.kind !== "press" || event.name !== "reset";
    this.set(reply.settings);
    if (reply.message) this.showToast(reply.message);
    if (reply.file) this.downloadFile(...reply.file);
    if (reply.reread) this.reread(reply.reread);
    if (reply.tween) this.tween.start(reply.tween, reply.seconds);
    return reply;
  }

  set(changes) {
    this.state.settings = { ...this.state.settings, ...changes };
    setSilently(this.model, changes);
    return this.refresh();
  }

  getTooltip(layer, index) {
    return this.program.describe_mark(this.state, layer, index);
  }

  // Coalesce all changes from one event into one scene computation, in a microtask.
  refresh() {
    return (this.pendingRefresh ??= Promise.resolve().then(() => {
      this.pendingRefresh = null;
      this.renderScene();
      this.onChange();
      this.debounce("flush", IDLE_DELAY_MS, () => this.flushDeferredUpdates());
      return this.figureManager.draw(false);
    }));
  }

  renderScene() {
    const settings = (this.state.settings = {});
    for (const name in this.plan.rules) settings[name] = this.model[name];
    const scene = (this.scene = this.program.build_scene(this.state));
    this.figureManager.hideTooltips();
    this.plots = this.lessonController.filterVisiblePlots(scene.plots);
    this.fillSlots(false);
    if (String(scene.hidden) !== this.hiddenParts) this.hideParts(scene.hidden);
    showSettings(this.controls, this.plan.rules, settings, scene, this.lessonController.isLocked);
    if (scene.unfinished) this.debounce("slice", 0, () => this.root.isConnected && this.refresh());
  }

  hideParts(names) {
    this.hiddenParts = String(names);
    for (const part of this.parts) part.hidden = names?.includes(part.dataset.part) ?? false;
    this.figureManager.arrangeFigures();
  }

  setProjectorMode(enabled) {
    this.isProjectorMode = enabled;
    this.figureManager.arrangeFigures();
  }

  fillSlots(includeOffscreen) {
    for (const slot of this.slots) {
      if (!includeOffscreen && this.offscreenCards.has(slot.card)) continue;
      const name = slot.element.dataset.slot;
      const content = this.scene.slots[name] ?? this.scene.lazy_slots?.[name]?.() ?? "";
      if (content === slot.content) continue;
      patchChildren(slot.element, groupThousands((slot.content = content)));
    }
  }

  // Run the updates that are skipped during a drag. Called when idle, and when a drag ends.
  async flushDeferredUpdates() {
    clearTimeout(this.timers.flush);
    this.fillSlots(true);
    this.saveWork();
    if (this.hasUserChanges) this.announce(this.removeHiddenSentences(this.scene.announcement));
    if (!this.isDragging && !this.tween.running) this.lessonController.evaluateTask();
    this.onFlush(this.hasUserChanges);
    this.hasUserChanges = false;
    await this.figureManager.draw(true);
    this.figureManager.updateDescriptions();
  }

  // Remove from screen-reader `text` the sentences about slots that the current task hides.
  removeHiddenSentences(text) {
    for (const { element } of this.slots) {
      const sentence = this.scene.slot_sentences?.[element.dataset.slot];
      if (sentence && element.closest(".guided [data-away]")) text = text.replace(sentence, "");
    }
    return text.trim();
  }

  announce(text) {
    const announcer = this.root.querySelector(".announcer");
    this.debounce("announce", ANNOUNCE_MS, () => assignIfChanged(announcer, "textContent", text));
  }

  downloadFile(name, content) {
    const warning = saveFile(name, content);
    if (warning) this.showToast(warning);
  }

  showToast(message) {
    const toast = this.root.querySelector(".toast");
    toast.textContent = message;
    this.debounce("toast", TOAST_MS, () => toast.replaceChildren());
  }

  debounce(name, milliseconds, callback) {
    clearTimeout(this.timers[name]);
    this.timers[name] = setTimeout(callback, milliseconds);
  }
}
