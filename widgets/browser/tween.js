// Animates settings to target values. While it runs, Play buttons are labelled Pause.
import { translate } from "./i18n.js";
import { loadWidgetModule } from "./modules.js";
import { assignIfChanged } from "./patch.js";

export class Tween {
  running = false;

  constructor(lab) {
    this.lab = lab;
    this.buttons = lab.root.querySelectorAll("[data-pauses]");
  }

  start(targets, seconds) {
    const { rules: schemas } = this.lab.plan;
    const { interpolate_setting } = loadWidgetModule("setting_values");
    const startValues = this.lab.state.settings;
    // A short tween is decorative; a long one is an animation that the student requested.
    const decorative = seconds < 1;
    const instant = decorative && matchMedia("(prefers-reduced-motion: reduce)").matches;
    const startTime = performance.now();
    const renderFrame = () => {
      const time = instant ? 1 : Math.min(1, (performance.now() - startTime) / (seconds * 1000));
      const fraction = decorative ? 1 - (1 - time) ** 3 : time;
      const interpolateEntry = ([name, end]) => [
        name,
        interpolate_setting(schemas[name], startValues[name], end, fraction),
      ];
      this.lab.hasUserChanges = true;
      this.lab.set(Object.fromEntries(Object.entries(targets).map(interpolateEntry)));
      if (time < 1) this.frameRequest = requestAnimationFrame(renderFrame);
      else this.stop();
    };
    this.setRunning(true);
    renderFrame();
  }

  stop() {
    if (!this.running) return;
    cancelAnimationFrame(this.frameRequest);
    this.setRunning(false);
  }

  setRunning(running) {
    this.running = running;
    for (const button of this.buttons)
      assignIfChanged(button, "textContent", running ? translate("Pause") : translate("Play"));
  }
}
