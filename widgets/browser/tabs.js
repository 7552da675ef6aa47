// Selects the visible figures when not all of them fit.
// A tab is identified by the name of its first figure.

export class Tabs {
  requestedName = null;

  constructor(root) {
    const query = (selector) => root.querySelector(selector);
    Object.assign(this, {
      root,
      display: query(".display"),
      grid: query(".figures"),
      below: query(".lesson"),
    });
    this.figures = [...root.querySelectorAll("[data-tab]")];
    this.extras = this.figures.filter(({ dataset }) => dataset.extra);
    this.buttons = [...root.querySelectorAll("[data-command=tab]")];
  }

  // Move the extra figures into the grid if `inGrid`, otherwise back below it.
  moveExtras(inGrid) {
    const container = inGrid ? this.grid : this.below;
    if (this.extras.every((extra) => extra.parentElement === container)) return;
    container[inGrid ? "append" : "prepend"](...this.extras);
  }

  // Show the tab that contains the figure `name`, or else the default tab.
  show(name = this.requestedName) {
    this.requestedName = name;
    const available = this.figures.filter(
      (figure) =>
        figure.parentElement === this.grid && !figure.hidden && !("away" in figure.dataset),
    );
    const tabs = new Set(available.map(({ dataset }) => dataset.tab));
    const leadFigure =
      this.grid.closest(".guided") && available.find((figure) => "leads" in figure.dataset);
    const defaultTab = (leadFigure ?? available[0])?.dataset.tab;
    const requestedTab = this.figures.find(({ dataset }) => dataset.part === name)?.dataset.tab;
    const tab = tabs.has(requestedTab) ? requestedTab : defaultTab;
    this.name = tab === defaultTab ? null : tab;
    this.root.dataset.front = tab ?? "";
    const isExtra = (tabName) => this.extras.some(({ dataset }) => dataset.tab === tabName);
    for (const figure of this.figures)
      figure.classList.toggle("in-front", figure.dataset.tab === tab);
    for (const button of this.buttons) {
      const forGrid = button.classList.contains("for-grid");
      button.hidden = !tabs.has(button.value);
      button.setAttribute("aria-pressed", forGrid ? !isExtra(tab) : button.value === tab);
    }
    this.display.classList.toggle("one-tab", tabs.size < 2);
    this.display.classList.toggle("has-extras", [...tabs].some(isExtra));
    this.display.classList.toggle("extra-in-front", isExtra(tab));
  }
}
