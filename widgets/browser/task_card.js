// The view of one task, controlled by `LessonController`.
import { translate } from "./i18n.js";
import { loadWidgetModule } from "./modules.js";
import { assignIfChanged, patchChildren } from "./patch.js";

const MISSES_BEFORE_SOLUTION = 2;

const buildSentenceNodes = (sentence, snapshot) =>
  loadWidgetModule("lesson.text").render_sentence(sentence, snapshot);

export class TaskCard {
  missCount = 0; // unlike the record, this goes on counting after the task is done
  lastMiss = null;
  hasProgress = false; // in the record that was last shown

  constructor(root, task) {
    this.task = task;
    this.element = [...root.querySelectorAll("[data-task]")].find(
      ({ dataset }) => dataset.task === task.name,
    );
    this.step = [...root.querySelectorAll("[data-command=task]")].find(
      ({ value }) => value === task.name,
    );
    this.label = this.step.getAttribute("aria-label");
    this.answerInput = this.query("[data-answer]");
    this.phases = [...this.element.querySelectorAll("[data-phase]")].map(
      ({ dataset }) => dataset.phase,
    );
    this.hint = this.query(".task-hint");
    this.workedSolution = this.query(".worked");
  }

  query(selector) {
    return this.element.querySelector(selector);
  }

  // `phase` is null unless this is the current task.
  show(phase, { predicted, done = false, typed = "", misses = 0 }, isSaved) {
    this.hasProgress = done || predicted !== undefined;
    assignIfChanged(this.element, "hidden", phase === null);
    for (const element of [this.element, this.step]) element.classList.toggle("solved", done);
    const badge = isSaved ? translate("✓ Done") : translate("Done, but not saved");
    assignIfChanged(this.query(".done"), "textContent", badge);
    this.element.classList.toggle("unsaved", !isSaved);
    let { label } = this;
    if (done && isSaved) label = translate("{task} (done)", { task: label });
    else if (done) label = translate("{task} (done, but not saved)", { task: label });
    this.step.setAttribute("aria-label", label);
    for (const block of this.element.querySelectorAll("[data-phase]")) {
      assignIfChanged(block, "hidden", block.dataset.phase !== phase);
    }
    if (this.answerInput) assignIfChanged(this.answerInput, "value", typed);
    if (this.workedSolution) {
      this.missCount = done ? Math.max(misses, this.missCount) : misses;
      this.query("[data-command=worked]").hidden = this.missCount < MISSES_BEFORE_SOLUTION;
    }
    if (!this.task.limit) return;
    const counts = { length: typed.length, limit: this.task.limit };
    this.query(".length").textContent = translate("{length} of {limit} characters", counts);
    this.query(".written").textContent = typed.trim();
  }

  focus() {
    this.query("[data-phase]:not([hidden])").focus({ preventScroll: true });
  }

  // Show the hint or the worked solution, or neither if `element` is null: a phone fits only one.
  expandHelp(element) {
    for (const [help, command] of [
      [this.hint, "hint"],
      [this.workedSolution, "worked"],
    ]) {
      if (!help) continue;
      help.hidden = help !== element;
      this.query(`[data-command=${command}]`).setAttribute("aria-expanded", !help.hidden);
    }
  }

  clearHelp() {
    this.expandHelp(null);
    this.showFeedback("");
  }

  toggleHint() {
    this.expandHelp(this.hint.hidden ? this.hint : null);
  }

  toggleWorkedSolution() {
    const { workedSolution } = this;
    this.expandHelp(workedSolution.hidden ? workedSolution : null);
    this.showFeedback("");
    workedSolution.focus({ preventScroll: true });
  }

  showFeedback(content) {
    if (this.phases.includes("try")) patchChildren(this.query(".feedback"), content);
  }

  // Show the lesson's feedback for the near miss that matches `snapshot`, if any.
  showNearMiss(snapshot) {
    const { find_near_miss } = loadWidgetModule("lesson.conditions");
    const sentence = find_near_miss(this.task.nearly, snapshot.values);
    this.showFeedback(sentence ? buildSentenceNodes(sentence, snapshot) : "");
  }

  showVerdict(predicted) {
    const { options, right } = this.task;
    if (options.length === 0) return;
    const values = { answer: options[right], yours: options[predicted] };
    let verdict = translate("The answer is “{answer}”.", values);
    if (predicted === right) verdict = translate("“{answer}”, as you predicted.", values);
    else if (values.yours) verdict = translate("The answer is “{answer}”, not “{yours}”.", values);
    this.query(".verdict").textContent = verdict;
    this.query(".verdict").classList.toggle("right", predicted === right);
  }

  // Return the text of each placeholder of the explanation that depends on the lab's state.
  formatQuotedValues(snapshot) {
    const { format_placeholder } = loadWidgetModule("lesson.text");
    const placeholders = this.task.why?.live ?? [];
    return Object.fromEntries(
      placeholders.map((name) => [name, format_placeholder(snapshot, name)]),
    );
  }

  // Quote the student's own values, or else the `current` ones, which are null off the goal.
  showExplanation(current, { quoted, done }) {
    const { why } = this.task;
    const isOwn = why.live.every((name) => typeof quoted?.[name] === "string");
    const values = isOwn ? quoted : current;
    if (values) {
      const sentence = { ...why, values: { ...why.values, ...values } };
      patchChildren(this.query(".why"), buildSentenceNodes(sentence, null));
    }
    const isCurrent = current && why.live.every((name) => current[name] === values[name]);
    const note = this.query(".moved-on");
    note.hidden = isCurrent && (isOwn || !done);
    note.textContent =
      done && !isOwn
        ? translate("These numbers are from an example.")
        : translate("The picture has changed since then.");
  }
}
