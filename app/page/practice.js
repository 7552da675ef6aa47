// The practice page: the list of skills, and one question at a time with its feedback.
import { saveFile } from "../../widgets/browser/files.js";
import { translate } from "../../widgets/browser/i18n.js";
import { loadModule } from "../../widgets/browser/modules.js";
import { assignIfChanged, patchChildren } from "../../widgets/browser/patch.js";
import { Records } from "../../widgets/browser/profiles.js";
import { store } from "../../widgets/browser/storage.js";
import { loadSessionModule, QuestionView } from "./question_view.js";

const TOAST_MS = 5000;

const getSeconds = () => Math.floor(Date.now() / 1000);

export class PracticePage {
  onChange = () => {}; // `params` or the page's links may have changed
  params = new URLSearchParams();
  attempt = null; // kept while the list or a lab is open, for Back

  constructor(root, plan) {
    Object.assign(this, { root, plan, records: new Records("skills") });
    root.practice = this; // for the console and the tests
    this.overview = this.find(".practice-overview");
    this.questionElement = this.find(".question");
    this.view = Object.assign(new QuestionView(this.questionElement, plan), {
      onSubmit: () => this.submit(),
      onEdit: () => this.find("[data-feedback]").classList.add("outdated"),
      showToast: (message) => this.showToast(message),
    });
    const commands = {
      check: () => this.submit(),
      "next-question": () => this.openNextQuestion(),
      "show-solution": () => this.showSolution(),
      practical: () => this.saveNotebook(),
    };
    root.addEventListener("click", ({ target }) =>
      commands[target.closest("button")?.dataset.command]?.(),
    );
    store.addEventListener("change", () => root.isConnected && this.renderMastery());
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  get isQuestionOpen() {
    return this.questionElement.parentElement === this.root;
  }

  readRecord(skill) {
    return loadSessionModule("mastery").read_record(this.records.read(skill));
  }

  readAllRecords() {
    return Object.fromEntries(this.plan.skills.map((skill) => [skill, this.readRecord(skill)]));
  }

  // `isReturning` is true after Back or Forward, which keep the state of the last question.
  async open(params, isReturning) {
    this.params = new URLSearchParams([...params].filter(([name]) => name !== "projector"));
    const skill = params.get("skill") ?? (params.has("review") ? this.selectReviewSkill() : null);
    if (skill === null) return this.showOverview("");
    if (!this.plan.skills.includes(skill))
      return this.showOverview(translate("This page does not have the skill in that link."));
    const { parse_seed } = loadSessionModule("attempt");
    const seed = params.has("seed") ? parse_seed(params.get("seed")) : this.drawSeed(skill);
    if (seed === null) return this.showOverview(translate("The seed in that link is not valid."));
    const isSame = isReturning && this.attempt?.skill === skill && this.attempt.seed === seed;
    await this.showQuestion(skill, seed, isSame);
  }

  // Return null if the edition has no skills.
  selectReviewSkill() {
    if (this.plan.skills.length === 0) return null;
    const { select_review_skill } = loadSessionModule("review");
    const previous = this.attempt?.skill ?? "";
    return select_review_skill(this.readAllRecords(), previous, getSeconds(), Math.random());
  }

  drawSeed(skill) {
    return loadSessionModule("attempt").draw_seed(this.readRecord(skill), Math.random());
  }

  showOverview(notice) {
    const wasQuestionOpen = this.attempt && this.isQuestionOpen;
    this.questionElement.remove();
    this.setTitle(translate("Practice"));
    this.find(".address-notice").textContent = notice;
    this.renderMastery();
    if (wasQuestionOpen && !notice)
      this.find(`[data-opens-address="practice?skill=${this.attempt.skill}"]`).focus();
  }

  setTitle(title) {
    this.title = title;
    this.root.classList.toggle("asking", this.isQuestionOpen);
    this.overview.hidden = this.isQuestionOpen;
    assignIfChanged(this.find("h1"), "textContent", title);
  }

  showQuestion(skill, seed, keepsAttempt) {
    const isChange = this.title !== undefined;
    this.params.set("skill", skill);
    this.params.set("seed", seed);
    if (!this.isQuestionOpen) this.overview.after(this.questionElement);
    this.questionElement.hidden = false;
    this.setTitle(loadSessionModule("page_view").get_skill_title(skill));
    this.find(".review-label").hidden = !this.params.has("review");
    if (!keepsAttempt) {
      this.attempt = loadSessionModule("attempt").start_attempt(skill, seed);
      this.isSolutionRequested = false;
      this.view.show(this.attempt.question);
    }
    const drawn = this.renderOutcome();
    if (isChange) this.focusQuestion();
    return drawn;
  }

  // On a touch screen, focusing the text box would cover the question with the keyboard.
  focusQuestion() {
    const box = matchMedia("(pointer: fine)").matches && this.find(".box");
    (box || this.find("h1")).focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  openNextQuestion() {
    const skill = this.params.has("review") ? this.selectReviewSkill() : this.attempt.skill;
    this.showQuestion(skill, this.drawSeed(skill), false);
  }

  submit() {
    const { attempt } = this;
    if (attempt.status === "correct") return this.openNextQuestion();
    const record = loadSessionModule("attempt").submit_response(
      attempt,
      this.view.response,
      this.readRecord(attempt.skill),
      getSeconds(),
    );
    if (record) this.records.update(attempt.skill, record);
    this.renderOutcome();
    if (attempt.status === "correct")
      this.find("[data-command=next-question]").focus({ preventScroll: true });
    for (const selector of ["[data-solution]", ".question-actions", "[data-feedback]"])
      this.find(selector)?.scrollIntoView({ block: "nearest" });
  }

  showSolution() {
    this.isSolutionRequested = true;
    this.renderOutcome();
    this.find("[data-solution] h2").focus({ preventScroll: true });
    this.find("[data-solution]").scrollIntoView({ block: "nearest" });
  }

  renderOutcome() {
    const { attempt } = this;
    const { question, status, feedback } = attempt;
    const isSolved = status === "correct";
    const showsSolution =
      this.isSolutionRequested || loadSessionModule("attempt").is_solution_due(attempt);
    this.questionElement.classList.toggle("solved", isSolved);
    Object.assign(this.find("[data-feedback]"), { className: status, textContent: feedback });
    this.find("[data-command=check]").hidden = isSolved;
    this.find("[data-command=show-solution]").hidden = !isSolved || showsSolution;
    this.find("[data-command=next-question]").classList.toggle("primary", isSolved);
    const { build_solution } = loadSessionModule("page_view");
    const solution = showsSolution ? [build_solution(this.plan, attempt)] : [];
    patchChildren(this.find(".question-solution"), solution);
    this.renderMastery();
    const baseFigure = ((isSolved || showsSolution) && question.solution_figure) || question.figure;
    return this.view.update({ isLocked: isSolved, baseFigure });
  }

  renderMastery() {
    const { build_mastery_indicator, build_skill_list } = loadSessionModule("page_view");
    if (this.isQuestionOpen) {
      const indicator = build_mastery_indicator(this.readRecord(this.attempt.skill));
      patchChildren(this.find(".skill-mastery"), [indicator]);
    } else {
      const lab = this.params.get("lab") ?? "";
      const sections = build_skill_list(this.plan, this.readAllRecords(), lab);
      patchChildren(this.find(".skill-list"), sections);
      showMasteryCount(this.overview);
    }
    this.onChange();
  }

  saveNotebook() {
    const deflated = [...atob(this.plan.notebook)].map((character) => character.charCodeAt(0));
    const octets = loadModule("regression_lab.app.hand_in.inflate").inflate(deflated);
    this.showToast(saveFile("practical.ipynb", new Uint8Array(octets)));
  }

  showToast(message) {
    const toast = this.find(".toast");
    toast.textContent = message;
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
  }
}

// Fill the progress bar in `root`, if it has one. This loads none of the skills' code.
export function showMasteryCount(root) {
  const bar = root.querySelector("[data-skills]");
  if (!bar) return;
  const records = new Records("skills");
  const skills = bar.dataset.skills.split(" ");
  const count = skills.filter((skill) => records.read(skill).mastered === true).length;
  bar.textContent = translate("{count} of {all} skills mastered", { count, all: skills.length });
  bar.style.setProperty("--done", `${(100 * count) / skills.length}%`);
}
