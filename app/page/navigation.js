// Restores a lab's screen from an address or from a saved history entry.
import { deserializeModel } from "../../widgets/browser/bokeh.js";
import { loadWidgetModule } from "../../widgets/browser/modules.js";
import { parseParams } from "./address.js";

export function captureScreen({ state, figureManager, lessonController }) {
  return {
    settings: state.settings,
    tab: figureManager.tab,
    task: lessonController.stepName,
    phase: lessonController.phase,
  };
}

// An address with no settings opens the lesson, unless the lab is showing the student's work.
function resolveInitialStep(lab, params) {
  if (params.has("task")) return lab.lessonController.resolveStep(params.get("task"));
  const hasNoSettings = [...params.keys()].every((name) => name === "projector");
  return hasNoSettings && !lab.program.shows_work?.(lab.state)
    ? lab.lessonController.resolveStep(null)
    : null;
}

// Resolve to true if the lab read workspace data from the address.
export function startLab(lab, params, savedScreen) {
  return lab.jobQueue.run({ kind: "visit", name: "address" }, () =>
    restoreScreen(lab, params, savedScreen),
  );
}

async function restoreScreen(lab, params, savedScreen) {
  const { lessonController, plan } = lab;
  const { settings, extras, tab } = parseParams(params, plan.rules);
  const screen = savedScreen ?? {
    settings,
    tab,
    task: resolveInitialStep(lab, params),
    phase: params.get("phase"),
  };
  const stepName = screen.task ? lessonController.resolveStep(screen.task) : null;
  const validSettings = loadWidgetModule("setting_values").validate_settings(
    plan.rules,
    screen.settings ?? null,
  );
  const start = stepName
    ? { ...lab.getInitialSettings(), ...lessonController.getStartSettings(stepName) }
    : {};
  lab.endPreview();
  const targetSettings = lab.resolveVisitSettings({
    settings: { ...start, ...validSettings },
    extras: savedScreen ? {} : extras,
    returning: Boolean(savedScreen),
  });
  lessonController.showStep(stepName, screen.phase);
  lab.figureManager.showTab(screen.tab);
  if (lab.model) {
    await lab.set(targetSettings);
    await lab.figureManager.updateTheme();
  } else {
    const model = deserializeModel(...plan.settings);
    model.setv(targetSettings);
    await lab.connect(model);
  }
  // Settings cannot hold the edits that a task's `presses` make to a table.
  const needsEdits =
    plan.keepsWork &&
    lessonController.phase === "why" &&
    lessonController.card.task.presses.length > 0;
  if (Object.keys(validSettings).length === 0 || needsEdits) lessonController.reconcileTask();
  else lessonController.showExplanation();
  if (!savedScreen) lessonController.recordExplanationShown();
  return plan.keepsWork && Object.keys(extras).length > 0;
}
