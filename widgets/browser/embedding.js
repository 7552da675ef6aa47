// Helpers for a lab that is embedded in a host page, such as a notebook.

// A notebook binds Enter, the arrows and letters, and cannot see the focus inside the shadow tree.
export function stopKeyPropagation(root) {
  root.addEventListener("keydown", (event) => {
    const isSaveShortcut = (event.ctrlKey || event.metaKey) && event.key === "s";
    if (!isSaveShortcut) event.stopPropagation();
  });
}

// Make the width media queries in `style` apply to the container of `root`, by adding the
// difference from the window's width to each breakpoint. Return a cleanup function.
export function emulateContainerQueries(root, style) {
  let queries = null;
  const updateQueries = () => {
    if (root.clientWidth === 0) return;
    // A notebook detaches and reattaches cells, which recreates `style.sheet`.
    if (queries?.sheet !== style.sheet) {
      const rules = [...style.sheet.cssRules].filter((rule) => rule instanceof CSSMediaRule);
      queries = { sheet: style.sheet, all: rules.map(({ media }) => [media, media.mediaText]) };
    }
    const widthOffset = innerWidth - root.parentElement.clientWidth;
    for (const [media, text] of queries.all) {
      const adjusted = text.replace(
        /width: (\d+)px/g,
        (_, limit) => `width: ${+limit + widthOffset}px`,
      );
      if (media.mediaText !== adjusted) media.mediaText = adjusted;
    }
  };
  const observer = new ResizeObserver(() => requestAnimationFrame(updateQueries));
  observer.observe(root.parentElement);
  style.addEventListener("load", updateQueries);
  addEventListener("resize", updateQueries);
  updateQueries();
  return () => {
    observer.disconnect();
    removeEventListener("resize", updateQueries);
  };
}
