// Hides the layers and handles that a task lists, each by its name `plot/layer`.

export function removeMarks(plots, names) {
  if (names.length === 0) return plots;
  const filterPlot = ([name, plot]) => {
    const isVisible = (part) => !names.includes(`${name}/${part}`);
    const marks = Object.fromEntries(Object.entries(plot.marks).filter(([key]) => isVisible(key)));
    const handles = plot.handles.filter((handle) => isVisible(handle.name));
    return [name, { ...plot, marks, handles }];
  };
  return Object.fromEntries(Object.entries(plots).map(filterPlot));
}

export function hideLegendEntries(container, names) {
  for (const entry of container.querySelectorAll("[data-marks]")) {
    const isHidden = entry.dataset.marks.split(" ").every((name) => names.includes(name));
    entry.toggleAttribute("data-away", isHidden);
  }
}
