// Controls a lab's lesson: one task at a time, through the phases "predict", "try" and "why".
import { hideLegendEntries, removeMarks } from "./hidden_marks.js";
import { translate } from "./i18n.js";
import { loadWidgetModule } from "./modules.js";
import { Progress } from "./progress.js";
import { guardLastTap } from "./tap_guard.js";
import { TaskCard } from "./task_card.js";

export const SUMMARY = "summary";

export class LessonController {
  stepName = null; // a task's name or SUMMARY; null in Explore
  phase = null;
  predicted; // the option chosen in this attempt
  hasActed = false; // the student has changed the lab in this attempt
  suspendedState = null; // the lesson's state when Explore was pressed

  constructor(lab, scope) {
    Object.assign(this, { lab, root: lab.root, tasks: lab.plan.tasks });
    this.progress = new Progress(this.tasks, scope);
    this.cards = this.tasks.map((task) => new TaskCard(this.root, task));
    this.units = [...this.root.querySelectorAll("[data-unit]")];
    for (const { answerInput, task } of this.cards) {
      answerInput?.addEventListener("input", () => this.recordTypedAnswer(task, answerInput.value));
      if (task.limit) continue; // in a written answer, Enter inserts a newline
      answerInput?.addEventListener("keydown", ({ key }) => key === "Enter" && this.checkAnswer());
    }
    this.show();
  }

  get card() {
    return this.cards.find(({ task }) => task.name === this.stepName);
  }

  // True while nothing in the lab may respond, because the student has yet to predict.
  get isLocked() {
    return this.phase === "predict" && !this.card.task.live;
  }

  // The current task's record. Projector mode ignores saved progress.
  get record() {
    const { card } = this;
    return card && !this.lab.isProjectorMode ? this.progress.getRecord(card.task) : {};
  }

  get stepNames() {
    return [...this.tasks.map(({ name }) => name), SUMMARY];
  }

  // Return `name` if it is a step, otherwise the first unfinished task, otherwise SUMMARY.
  resolveStep(name) {
    if (this.stepNames.includes(name)) return name;
    return this.tasks.find((task) => !this.progress.getRecord(task).done)?.name ?? SUMMARY;
  }

  getStartSettings(stepName) {
    return this.tasks.find(({ name }) => name === stepName)?.start ?? {};
  }

  // Switch the card and the visible parts, but no setting.
  showStep(stepName, phase) {
    this.lab.endPreview();
    this.stepName = stepName;
    this.hasActed = false;
    const { card } = this;
    const { predicted, done } = this.record;
    const resumePhase = done ? "why" : card?.phases[Number(predicted !== undefined)];
    this.phase = card ? (card.phases.includes(phase) ? phase : resumePhase) : null;
    this.predicted = this.phase === "predict" ? undefined : predicted;
    card?.clearHelp();
    this.show();
    guardLastTap();
  }

  // Show the step `stepName` and apply its start settings.
  open(stepName, phase) {
    this.lab.commitPendingInput();
    this.lab.tween.stop();
    this.showStep(stepName, phase);
    this.lab.figureManager.showTab(null);
    if (this.card) this.lab.set({ ...this.lab.getInitialSettings(), ...this.card.task.start });
    this.reconcileTask();
    this.handleNavigation();
  }

  // Call after applying the start settings: earlier edits may already meet the goal.
  reconcileTask() {
    const { card, lab } = this;
    if (!card) return;
    if (this.phase === "why") return this.showSolution();
    if (this.isGoalMet()) lab.send({ kind: "press", name: "reset", value: card.task.start });
    this.hasActed = false;
  }

  // Show the state that the student reached if it still meets the goal, or else the solution.
  showSolution() {
    const { lab } = this;
    const { start, solution, presses } = this.card.task;
    const startSettings = { ...lab.getInitialSettings(), ...start };
    const { reached } = this.record;
    if (reached && !this.isGoalMet()) {
      const { validate_settings } = loadWidgetModule("setting_values");
      lab.set({ ...startSettings, ...validate_settings(lab.plan.rules, reached) });
    }
    if (!this.isGoalMet()) {
      if (presses.length > 0) this.previewPresses();
      else lab.set({ ...startSettings, ...solution });
    }
    this.hasActed = false;
    this.showExplanation();
  }

  // The task's `presses` act on existing edits, so those are reset first, in the preview only.
  previewPresses() {
    const { lab, card } = this;
    const { start, solution, presses } = card.task;
    const reset = { kind: "press", name: "reset", value: { ...start, ...solution } };
    lab.jobQueue.run(reset, () => {
      if (card !== this.card || this.phase !== "why") return;
      lab.beginPreview();
      lab.dispatchEvent(reset);
      for (const name of presses) lab.dispatchEvent({ kind: "press", name });
      lab.showToast("");
      this.hasActed = false;
    });
  }

  // The explanation quotes the numbers from when the student last met the goal by their own action.
  showExplanation() {
    const { card } = this;
    if (this.phase !== "why" || !card.task.why) return;
    const current = this.isGoalMet() ? card.formatQuotedValues(this.getSnapshot()) : null;
    if (current && this.hasActed && this.record.done) this.recordReachedState(current);
    card.showExplanation(current, this.record);
  }

  recordReachedState(quoted) {
    const { lab, card } = this;
    const start = { ...lab.getInitialSettings(), ...card.task.start };
    const changes = Object.entries(lab.state.settings).filter(
      ([name, value]) => String(value) !== String(start[name]),
    );
    const fields = { reached: Object.fromEntries(changes), quoted };
    const { reached, quoted: savedQuoted } = this.record;
    if (JSON.stringify(fields) !== JSON.stringify({ reached, quoted: savedQuoted }))
      this.progress.updateRecord(card.task, fields);
  }

  handleNavigation() {
    this.lab.hasUserChanges = true;
    this.lab.refresh().then(() => this.lab.flushDeferredUpdates());
    if (this.card) this.card.focus();
    else
      this.root.querySelector(this.stepName ? ".notice h2" : "h1").focus({ preventScroll: true });
  }

  enterExploreMode() {
    const { stepName, phase, predicted } = this;
    this.suspendedState = { stepName, phase, predicted, settings: this.lab.state.settings };
    this.showStep(null);
    this.handleNavigation();
  }

  // Changes made in Explore must not solve a task, so the suspended settings are restored.
  resume() {
    const { stepName, phase, predicted, settings } = this.suspendedState ?? {};
    if (!stepName || this.lab.workspaceStore) return this.open(this.resolveStep(stepName));
    this.showStep(stepName, phase);
    this.predicted = predicted;
    this.lab.set(settings);
    this.handleNavigation();
  }

  restartTask() {
    const { task } = this.card;
    this.lab.endPreview();
    if (task.answer) this.progress.updateRecord(task, { typed: "" });
    this.lab.send({ kind: "press", name: "reset", value: task.start });
    this.open(this.stepName, this.card.phases[0]);
  }

  // Save the answer on every input. Emptying a written answer marks its task as not done.
  recordTypedAnswer(task, typed) {
    this.progress.updateRecord(task, {
      typed,
      ...(task.limit && !typed.trim() && { done: false }),
    });
    if (!task.limit) return;
    this.card.showFeedback("");
    this.show();
  }

  editAnswer() {
    this.enterPhase("try");
    this.card.answerInput.focus({ preventScroll: true });
  }

  openNextStep() {
    this.open(this.stepNames[this.stepNames.indexOf(this.stepName) + 1]);
  }

  // Move one phase or step in `direction` (1 or -1). Return false at either end of the lesson.
  advance(direction) {
    const phase = this.card?.phases[this.card.phases.indexOf(this.phase) + direction];
    const stepName = phase
      ? this.stepName
      : this.stepNames[this.stepNames.indexOf(this.stepName) + direction];
    if (!stepName || this.stepName === null) return false;
    if (phase && direction > 0) this.enterPhase(phase);
    else this.open(stepName, phase ?? (direction > 0 ? "predict" : "why"));
    if (phase === "why") this.showSolution();
    return true;
  }

  enterPhase(phase) {
    this.phase = phase;
    this.show();
    guardLastTap();
    this.handleNavigation();
  }

  predict(option) {
    this.predicted = option;
    this.lab.showToast("");
    this.progress.predict(this.card.task, option);
    if (this.card.phases.includes("try")) return this.enterPhase("try");
    this.completeTask();
    this.showSolution();
    this.handleNavigation();
  }

  getSnapshot() {
    const { program, state } = this.lab;
    const facts = program.compute_facts(state);
    return { values: { ...state.settings, ...facts }, printed: program.format_facts(state, facts) };
  }

  isGoalMet() {
    const { until } = this.card.task;
    return (
      Boolean(until) &&
      loadWidgetModule("lesson.conditions").matches_conditions(until, this.getSnapshot().values)
    );
  }

  // Call only when no pointer is down: a card that changes height would move the dragged control.
  evaluateTask() {
    const { card } = this;
    const { program, state } = this.lab;
    if (this.stepName && this.hasActed && program.shows_work?.(state))
      return this.enterExploreMode();
    if (!card?.task.until) return;
    if (this.phase === "why") return this.showExplanation();
    if (this.phase !== "try" || !this.hasActed) return card.showFeedback("");
    if (!this.isGoalMet()) card.showNearMiss(this.getSnapshot());
    else if (!this.lab.isProjectorMode || this.predicted !== undefined || card.phases[0] === "try")
      this.completeTask();
    else card.showFeedback(translate("That meets the goal."));
  }

  checkAnswer() {
    const { card } = this;
    if (card.task.limit) return this.saveWrittenAnswer();
    const { answer, nearly } = card.task;
    const text = card.answerInput.value;
    const { build_feedback } = loadWidgetModule("lesson.feedback");
    const feedback = build_feedback(text, answer, nearly, this.getSnapshot(), card.hint !== null);
    if (feedback.length > 0) return this.recordMiss(text, feedback);
    this.completeTask();
    card.focus();
  }

  // Text that is not a number is no miss, and the same number twice in a row is one.
  recordMiss(text, feedback) {
    const { card } = this;
    const { within, percent } = card.task.answer;
    const typed = loadWidgetModule("lesson.answers").parse_answer(text, within, percent);
    const { misses = 0, done } = this.progress.getRecord(card.task);
    if (typeof typed === "number" && typed !== card.lastMiss) {
      card.lastMiss = typed;
      card.missCount += 1;
      if (!done) this.progress.updateRecord(card.task, { misses: misses + 1 });
    }
    card.showFeedback(feedback);
    this.show();
  }

  toggleWorkedSolution() {
    const { card } = this;
    const { done } = this.progress.getRecord(card.task);
    if (!done) this.progress.updateRecord(card.task, { shown: true });
    card.toggleWorkedSolution();
  }

  saveWrittenAnswer() {
    const { card } = this;
    if (!card.answerInput.value.trim())
      return card.showFeedback(translate("Write your answer first."));
    this.completeTask();
    card.focus();
  }

  completeTask() {
    const { task, answerInput } = this.card;
    this.progress.updateRecord(task, {
      done: true,
      ...(answerInput && { typed: answerInput.value }),
    });
    if (task.until) this.recordReachedState(this.card.formatQuotedValues(this.getSnapshot()));
    this.phase = "why";
    this.showExplanation();
    this.show();
    guardLastTap();
    this.lab.onFlush(true);
    this.lab.announce(this.card.query("[data-phase=why] p").textContent);
  }

  // A link can open a task at its explanation, which contains the answer.
  recordExplanationShown() {
    if (this.phase === "why" && !this.lab.isProjectorMode && !this.record.done)
      this.progress.updateRecord(this.card.task, { shown: true });
  }

  // Another tab has written. If it cleared the current task, return to that task's first phase.
  refreshFromStorage() {
    const { card, record } = this;
    const wasCleared = card?.hasProgress && !record.done && record.predicted === undefined;
    if (wasCleared && !this.lab.isProjectorMode) this.open(this.stepName, card.phases[0]);
    else this.show();
  }

  clear() {
    this.progress.clear();
    this.suspendedState = null;
    this.show();
  }

  undoClear() {
    this.progress.undoClear();
    this.show();
    this.root.querySelector("[data-command=clear]").focus();
  }

  // What the current phase hides: `units` by index, and `marks` by `plot/layer` name.
  get hiddenContent() {
    return this.card?.task[this.phase === "predict" ? "before" : "after"];
  }

  // Return `plots` without the marks and handles that the current phase hides.
  filterVisiblePlots(plots) {
    return removeMarks(plots, this.hiddenContent?.marks ?? []);
  }

  // On a narrow screen the step list scrolls. `scrollIntoView` could scroll the page too.
  centreStep() {
    const step = this.root.querySelector("[aria-current=step]");
    if (!step) return;
    const [stepBox, listBox] = [step, step.parentNode].map((element) =>
      element.getBoundingClientRect(),
    );
    step.parentNode.scrollLeft += (stepBox.left + stepBox.right - listBox.left - listBox.right) / 2;
  }

  show() {
    const { root, stepName, phase } = this;
    root.classList.toggle("guided", stepName !== null);
    root.classList.toggle("locked", this.isLocked);
    for (const fieldset of root.querySelectorAll(".lockable")) fieldset.disabled = this.isLocked;
    root.dataset.step = stepName === SUMMARY ? SUMMARY : (phase ?? "");
    const hiddenUnits = this.hiddenContent?.units ?? [];
    for (const unit of this.units) {
      unit.toggleAttribute("data-away", hiddenUnits.includes(Number(unit.dataset.unit)));
    }
    hideLegendEntries(root, this.hiddenContent?.marks ?? []);
    root.classList.toggle("no-side", !root.querySelector(".stack > :not([data-away])"));
    let doneCount = 0;
    for (const card of this.cards) {
      const record = this.progress.getRecord(card.task);
      card.show(card === this.card ? phase : null, record, this.progress.isSaved(card.task));
      doneCount += Number(record.done ?? 0);
    }
    this.card?.showVerdict(this.predicted);
    for (const step of root.querySelectorAll("[data-command=task]")) {
      step.setAttribute("aria-current", step.value === stepName ? "step" : "false");
    }
    if (stepName) requestAnimationFrame(() => this.centreStep());
    const counts = { done: doneCount, all: this.tasks.length };
    root.querySelector(".progress").textContent = translate("{done} of {all} done", counts);
    root.querySelector("[data-command=undo-clear]").hidden = !this.progress.canUndoClear;
    this.lab.figureManager.arrangeFigures();
  }
}
