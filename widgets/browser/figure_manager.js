// Manages a lab's figures: their visibility, the draw queue and the theme.
import { Figure } from "./figure.js";
import { Tabs } from "./tabs.js";
import { readTheme } from "./theme.js";

// An element with less than this in the viewport shows nothing that changes.
const MIN_VISIBLE_HEIGHT = 40; // pixels
export const VISIBILITY_OPTIONS = { rootMargin: `0px 0px -${MIN_VISIBLE_HEIGHT}px` };

export class FigureManager {
  queue = Promise.resolve();

  constructor(lab) {
    Object.assign(this, { lab, root: lab.root });
    this.figures = [...lab.root.querySelectorAll("[data-plot]")].map(
      (element) => new Figure(element, lab.plan.plots[element.dataset.plot], lab),
    );
    this.tabs = new Tabs(lab.root);
  }

  // Draw the figures in the viewport now; the others are drawn when they scroll in or when idle.
  async start() {
    this.appliedTheme = this.computeThemeKey();
    await this.draw(false);
    this.updateDescriptions();
    this.addListeners();
  }

  addListeners() {
    const redraw = () => {
      this.measured = false;
      this.draw(false);
    };
    const visibilityObserver = new IntersectionObserver(redraw, VISIBILITY_OPTIONS);
    const resizeObserver = new ResizeObserver(() => {
      this.updateTheme();
      redraw();
    });
    for (const figure of this.figures) {
      visibilityObserver.observe(figure.area);
      resizeObserver.observe(figure.area);
    }
    addEventListener("resize", redraw); // `devicePixelRatio` may have changed
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.updateTheme());
    for (const type of ["pointerdown", "focusin"]) {
      this.root.addEventListener(type, ({ target }) => {
        const tab = target.closest("[data-opens]")?.dataset.opens;
        if (tab) this.chooseTab(tab);
      });
    }
    for (const button of this.tabs.buttons) {
      button.addEventListener("click", () => this.chooseTab(button.value));
    }
  }

  findFigureContaining(element) {
    return this.figures.find((figure) => figure.element.contains(element));
  }

  hideTooltips() {
    for (const { handles } of this.figures) handles.showTooltip(null);
  }

  // The name of the active tab; null for the default tab.
  get tab() {
    return this.tabs.name;
  }

  showTab(name) {
    this.tabs.show(name ?? null);
  }

  // In a lesson or in projector mode, no figure is below the fold.
  arrangeFigures() {
    this.tabs.moveExtras(this.lab.isProjectorMode || this.root.classList.contains("guided"));
    this.tabs.show();
  }

  chooseTab(name) {
    const previousTab = this.tab;
    this.showTab(name);
    if (this.tab === previousTab) return;
    this.lab.hasUserChanges = true;
    this.lab.flushDeferredUpdates();
  }

  // Bokeh builds its views asynchronously, so jobs run one at a time.
  enqueue(job) {
    return (this.queue = this.queue.then(() => this.root.isConnected && job()).catch(reportError));
  }

  draw(includeOffscreen) {
    return this.enqueue(async () => {
      const dragging = this.figures.some(({ handles }) => handles.activeDrag);
      // A click may have resized a figure. During a drag or a tween, the observers detect that.
      if (!this.measured || !(this.lab.isDragging || this.lab.tween.running)) this.measure();
      for (const figure of this.figures) {
        const scene = this.lab.plots[figure.name];
        const shouldDraw = figure.size && (includeOffscreen || figure.inView || figure.isResized);
        if (scene && shouldDraw) await figure.draw(scene, dragging);
      }
    });
  }

  // Redraw `figures` with the current theme. A hidden figure is redrawn when it is next shown.
  forceRedraw(figures) {
    this.enqueue(() => figures.forEach((figure) => (figure.theme = null)));
    return this.draw(true);
  }

  measure() {
    this.measured = true;
    for (const figure of this.figures) {
      const { top, bottom } = figure.measure();
      figure.inView = bottom >= 0 && top <= innerHeight - MIN_VISIBLE_HEIGHT;
    }
  }

  updateDescriptions() {
    for (const figure of this.figures) {
      const description = this.lab.removeHiddenSentences(
        this.lab.plots[figure.name]?.description ?? "",
      );
      figure.picture.setAttribute("aria-label", `${figure.title}. ${description}`);
      figure.handles.updateAllAria();
    }
  }

  computeThemeKey() {
    const { getColour, fontScale, strokeScale } = readTheme(this.root);
    return `${getColour("ink")} ${fontScale} ${strokeScale}`;
  }

  // Redraw all figures if the colour scheme or the font size has changed.
  updateTheme() {
    // Printing has a separate theme and separate images (worksheet.js).
    if (!this.root.isConnected || matchMedia("print").matches) return;
    if (this.appliedTheme === this.computeThemeKey()) return;
    this.appliedTheme = this.computeThemeKey();
    return this.forceRedraw(this.figures);
  }
}
