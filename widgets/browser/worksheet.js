// Prints a lab. Each plot is redrawn in the light theme at a fixed size, so that the worksheet does
// not depend on the window, the theme or the tab, and the on-screen figures are unchanged.
import { Figure } from "./figure.js";
import { hideLegendEntries, removeMarks } from "./hidden_marks.js";
import { renderSnapshot } from "./snapshot.js";

// In CSS pixels. Two halves, or one whole, fill the width of A4 between its margins.
const PRINT_SIZES = { half: { width: 334, height: 260 }, whole: { width: 678, height: 260 } };

// Plots print in pairs. If the count is odd, return the first that is alone in its tab; else null.
function findFullWidthFigure(figures) {
  const tabs = figures.map(({ element: { dataset } }) => (dataset.extra ? null : dataset.tab));
  const mainTabs = tabs.filter(Boolean);
  if (mainTabs.length % 2 === 0) return null;
  const singleTab = mainTabs.find((tab) => mainTabs.indexOf(tab) === mainTabs.lastIndexOf(tab));
  return figures[tabs.indexOf(singleTab ?? mainTabs[0])];
}

async function renderPrintImage(figure, scene, { width, height }) {
  const { lab } = figure;
  const element = figure.element.cloneNode(true);
  delete element.dataset.away; // the current task or scene may hide the figure
  element.hidden = false;
  const picture = element.querySelector(".picture");
  picture.replaceChildren();
  picture.parentElement.replaceChildren(picture);
  picture.parentElement.style.cssText = `flex: none; width: ${width}px; height: ${height}px`;
  const container = Object.assign(document.createElement("div"), { className: "lab on-paper" });
  container.append(element);
  lab.root.append(container);
  const figureCopy = new Figure(element, figure.plan, lab);
  try {
    figureCopy.measure();
    await figureCopy.draw(scene);
    const image = Object.assign(renderSnapshot(figureCopy), { className: "still" });
    image.style.width = `${width}px`;
    return image;
  } finally {
    container.remove();
  }
}

// Draw only what the first task shows before its prediction, whatever the lab's state is.
async function prepareTaskSheet(lab) {
  const [{ start, before }] = lab.plan.tasks;
  const settings = { ...lab.getInitialSettings(), ...start };
  const state = { ...lab.state, settings, work: {}, memo: {}, incremental: false };
  const scene = lab.program.build_scene(state);
  const plots = removeMarks(scene.plots, before.marks);
  const figures = lab.figureManager.figures.filter(
    ({ element, name }) =>
      plots[name] &&
      !scene.hidden?.includes(name) &&
      !before.units.includes(Number(element.dataset.unit)),
  );
  for (const figure of figures) {
    const caption = figure.element.querySelector("figcaption").cloneNode(true);
    hideLegendEntries(caption, before.marks);
    const size = figures.length === 1 ? PRINT_SIZES.whole : PRINT_SIZES.half;
    const element = document.createElement("figure");
    element.append(caption, await renderPrintImage(figure, plots[figure.name], size));
    lab.root.querySelector(".opening-figures").append(element);
  }
  lab.root.classList.add("prints-tasks");
}

async function prepareScreenCopy(lab) {
  lab.fillSlots(true);
  lab.figureManager.tabs.moveExtras(false);
  const figures = lab.figureManager.figures.filter(
    ({ element, name }) => !element.hidden && lab.scene.plots[name],
  );
  const fullWidthFigure = findFullWidthFigure(figures);
  for (const figure of figures) {
    const size = figure === fullWidthFigure ? PRINT_SIZES.whole : PRINT_SIZES.half;
    figure.area.prepend(await renderPrintImage(figure, lab.scene.plots[figure.name], size));
    figure.element.classList.toggle("whole-row", figure === fullWidthFigure);
  }
  lab.root.classList.add("worksheet");
}

// Print the tasks or the whole lab, never both: the lab's results and notes answer the tasks.
// The browser prints as soon as `beforeprint` and its microtasks are over, so nothing here may
// wait for a frame or a timer.
export function prepareWorksheet(lab, prefersTasks) {
  clearWorksheet(lab);
  const hasTasks = lab.plan.tasks.length > 0 && !lab.program.shows_work?.(lab.state);
  const printsTasks = lab.lessonController.stepName !== null || prefersTasks;
  return hasTasks && printsTasks ? prepareTaskSheet(lab) : prepareScreenCopy(lab);
}

export function clearWorksheet({ root, figureManager }) {
  figureManager.arrangeFigures();
  root.classList.remove("worksheet", "prints-tasks");
  for (const element of root.querySelectorAll(".opening-figures > *, .still")) element.remove();
}
