// Handlers for the buttons that all labs share. Each receives the lab's binding and the button.
import { copyText, saveFile } from "./files.js";
import { translate } from "./i18n.js";
import { buildNotebook } from "./ipynb.js";
import { loadWidgetModule } from "./modules.js";
import { patchChildren } from "./patch.js";
import { renderSlideImage } from "./snapshot.js";

const MAX_CODE_LINE_LENGTH = 2000; // a line that lists 100,000 values would freeze the dialog
const GENERATE_CODE_EVENT = { kind: "press", name: "python" };

function openDialog(lab, name) {
  const dialog = lab.root.querySelector(`[data-dialog=${name}]`);
  dialog.showModal();
  return dialog;
}

const generatePython = (lab) => lab.program.generate_code(lab.state);

// A line that is too long wraps, with a hanging indent beyond its own indentation.
function buildCodeLines(lines) {
  const fragment = document.createDocumentFragment();
  lines.forEach((line, index) => {
    if (index > 0) fragment.append("\n");
    if (line === "") return;
    const span = Object.assign(document.createElement("span"), { textContent: line });
    span.className = "code-line";
    span.style.setProperty("--hang", `${line.length - line.trimStart().length + 2}ch`);
    fragment.append(span);
  });
  return fragment;
}

function showPython(lab) {
  const dialog = openDialog(lab, "python");
  const truncateLine = (line) =>
    line.length > MAX_CODE_LINE_LENGTH
      ? `${line.slice(0, 70)} …  # all values are in the copy`
      : line;
  const lines = generatePython(lab).split("\n").map(truncateLine);
  dialog.querySelector("pre").replaceChildren(buildCodeLines(lines));
  dialog.querySelector("[role=status]").textContent = "";
}

export const LAB_COMMANDS = {
  task: (lab, button) => lab.lessonController.open(button.value),
  predict: (lab, button) => lab.lessonController.predict(Number(button.value)),
  hint: (lab) => lab.lessonController.card.toggleHint(),
  worked: (lab) => lab.lessonController.toggleWorkedSolution(),
  check: (lab) => lab.lessonController.checkAnswer(),
  rewrite: (lab) => lab.lessonController.editAnswer(),
  again: (lab) => lab.lessonController.restartTask(),
  "next-task": (lab) => lab.lessonController.openNextStep(),
  lesson: (lab) => lab.lessonController.resume(),
  clear: (lab) => lab.lessonController.clear(),
  "undo-clear": (lab) => lab.lessonController.undoClear(),
  close: (lab, button) => button.closest("dialog").close(),
  open: (lab) => lab.root.querySelector("input[type=file]").click(),
  paste: (lab) => openDialog(lab, "paste").querySelector("textarea").focus(),

  // If the lesson uses its own dataset, reset the settings so Explore shows the lecturer's table.
  explore(lab) {
    lab.lessonController.enterExploreMode();
    if (!lab.plan.resetsOnExplore) return;
    lab.jobQueue.run({ kind: "visit", name: "address" }, () => lab.set(lab.getInitialSettings()));
  },

  "show-reading"(lab) {
    lab.fillSlots(true);
    openDialog(lab, "reading");
  },

  reset(lab) {
    lab.send({
      kind: "press",
      name: "reset",
      value: lab.lessonController.getStartSettings(lab.lessonController.stepName),
    });
    lab.figureManager.showTab(null);
  },

  "use-text"(lab, button) {
    const dialog = button.closest("dialog");
    dialog.close();
    lab.send({ kind: "load", name: "", value: dialog.querySelector("textarea").value });
  },

  python: (lab) => lab.jobQueue.run(GENERATE_CODE_EVENT, () => showPython(lab)),

  async "copy-code"(lab, button) {
    const dialog = button.closest("dialog");
    const copied = await copyText(generatePython(lab), dialog);
    dialog.querySelector("[role=status]").textContent = copied
      ? translate("Copied.")
      : translate("This browser does not allow copying here. Download the notebook.");
  },

  notebook(lab, button) {
    const warning = saveFile(`${lab.plan.key}.ipynb`, buildNotebook(lab.plan, generatePython(lab)));
    button.closest("dialog").querySelector("[role=status]").textContent = warning;
  },

  table(lab, button) {
    const figure = lab.figureManager.findFigureContaining(button);
    const scene = lab.plots[figure.name];
    const { layers } = figure.plan;
    const dataLayers = Object.keys(layers).filter((name) => layers[name].title);
    const getRowTitle = (name, index) =>
      layers[name].tips ? lab.getTooltip(name, index) : layers[name].title;
    const dialog = openDialog(lab, "table");
    patchChildren(dialog.querySelector("p"), lab.removeHiddenSentences(scene.description));
    patchChildren(
      dialog.querySelector("table"),
      loadWidgetModule("plot_table").build_plot_table(scene, dataLayers, getRowTitle),
    );
  },

  async image(lab, button) {
    const figure = lab.figureManager.findFigureContaining(button);
    lab.downloadFile(`${lab.plan.key}-${figure.name}.png`, await renderSlideImage(figure));
  },
};
