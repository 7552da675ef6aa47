// Displays a question and holds the response to it. Marking and feedback belong to its owner.
// It also provides the part of a lab's interface that `FigureManager` and `LAB_COMMANDS` use.
import { LAB_COMMANDS } from "../../widgets/browser/commands.js";
import { FigureManager } from "../../widgets/browser/figure_manager.js";
import { loadModule } from "../../widgets/browser/modules.js";
import { patchChildren } from "../../widgets/browser/patch.js";

const WARM_UP_DELAY_MS = 300;
const WARM_UP_SIZE = { width: 300, height: 200 };

export const loadSessionModule = (name) =>
  loadModule(`regression_lab.app.practice.session.${name}`);

export class QuestionView {
  onEdit = () => {};
  onSubmit = () => {};
  plots = {};
  tween = { running: false };
  lessonController = { isLocked: false }; // a locked question has no handles

  constructor(root, plan) {
    Object.assign(this, { root, plan });
    this.context = root.querySelector(".question-context");
    this.inputs = root.querySelector(".question-inputs");
    this.figureManager = new FigureManager(this);
    [this.figure] = this.figureManager.figures;
    this.addListeners();
  }

  addListeners() {
    this.inputs.addEventListener("input", ({ target }) =>
      this.edit({ text: target.value, index: Number(target.dataset.index) }),
    );
    this.inputs.addEventListener("click", ({ target }) => {
      const line = target.closest("button");
      if (line) this.moveLine(line);
    });
    this.root.addEventListener("keydown", (event) => {
      // A Bengali input method may use Enter to commit a word.
      if (event.key !== "Enter" || event.isComposing || !event.target.matches("input, .handle"))
        return;
      event.preventDefault();
      if (!event.repeat) this.onSubmit();
    });
    this.figure.element.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      LAB_COMMANDS[button?.dataset.command]?.(this, button);
    });
  }

  show(question, response = loadSessionModule("responses").create_response(question)) {
    Object.assign(this, { question, response, isLocked: false, baseFigure: question.figure });
    this.root.dataset.question = loadSessionModule("responses").get_input_mode(question);
    // Patching would keep the previous question's scroll offsets and checked inputs.
    for (const container of [this.context, this.inputs]) container.replaceChildren();
    patchChildren(this.context, loadSessionModule("question_view").build_context(question));
    this.renderInputs();
    if (!this.figure.axes)
      setTimeout(() => this.figureManager.enqueue(() => this.warmUpFigure()), WARM_UP_DELAY_MS);
    return this.renderFigure();
  }

  // The first draw takes several times as long as a later one, so do it while the figure is hidden.
  warmUpFigure() {
    if (this.figure.axes) return;
    this.figure.size = WARM_UP_SIZE;
    return this.figure.draw(loadSessionModule("question_view").build_warm_up_figure());
  }

  // Change `isLocked`, or the `baseFigure` on which the student's line is drawn.
  update(changes) {
    Object.assign(this, changes);
    this.renderInputs();
    return this.renderFigure();
  }

  edit(event) {
    const { update_response } = loadSessionModule("responses");
    this.response = update_response(this.question, this.response, event);
    if (event.kind === "drag") this.renderFigure();
    else if (this.question.kind !== "number") this.renderInputs();
    this.onEdit();
  }

  // Move an ordering question's `line` to the other list, and keep the focus among the lines.
  moveLine(line) {
    const { index } = line.dataset;
    this.edit({ index: Number(index) });
    const find = (selector) => this.root.querySelector(selector);
    const next = find(`.unused [data-index="${index}"]`) ?? find(".unused button");
    (next ?? find("[data-command=check]")).focus({ preventScroll: true });
  }

  renderInputs() {
    const { build_inputs } = loadSessionModule("question_view");
    patchChildren(this.inputs, build_inputs(this.question, this.response, this.isLocked));
  }

  async renderFigure() {
    const { question, baseFigure, response, isLocked, figure, figureManager } = this;
    figure.element.hidden = !baseFigure;
    if (!baseFigure) return;
    const { build_figure } = loadSessionModule("question_view");
    this.plots[figure.name] = build_figure(question, baseFigure, response, isLocked);
    await (this.started ??= figureManager.start());
    await figureManager.draw(true);
    figureManager.updateDescriptions();
  }

  send(event) {
    if (event.kind === "drag") this.edit(event);
  }

  refresh() {}

  flushDeferredUpdates() {}

  removeHiddenSentences(text) {
    return text;
  }
}
