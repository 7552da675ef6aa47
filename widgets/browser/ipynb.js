// Builds a Jupyter notebook with the code for the current state and the lesson's exercise.
import { translate } from "./i18n.js";

const buildMarkdownCell = (source) => ({ cell_type: "markdown", source });
const buildCodeCell = (source) => ({
  cell_type: "code",
  source,
  outputs: [],
  execution_count: null,
});

export function buildNotebook({ question, exercise }, python) {
  const cells = [buildMarkdownCell(`# ${question}`), buildCodeCell(python)];
  if (exercise) {
    // A column's name in the prompt must not become Markdown or HTML.
    const prompt = exercise.prompt.replace(
      /[\\`*_<>[\]$&#]/g,
      (character) => `&#${character.charCodeAt(0)};`,
    );
    cells.push(
      buildMarkdownCell(`## ${translate("Exercise")}\n\n${prompt}`),
      buildCodeCell(exercise.starter),
    );
  }
  if (exercise?.check) {
    cells.push(
      buildMarkdownCell(translate("Run this to check your answer.")),
      buildCodeCell(exercise.check),
    );
  }
  const kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
  const cellsWithIds = cells.map((cell, index) => ({ id: `cell-${index}`, metadata: {}, ...cell }));
  const notebook = {
    nbformat: 4,
    nbformat_minor: 5,
    metadata: { kernelspec },
    cells: cellsWithIds,
  };
  return JSON.stringify(notebook, null, 1);
}
