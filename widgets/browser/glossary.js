// Shows a glossary term's definition on click, focus or hover.
import { guardLastTap } from "./tap_guard.js";

const MARGIN = 8;

export function listenForTerms(root, meanings) {
  const tooltip = root.querySelector(".meaning");
  let activeTerm = null;

  function showDefinition(term) {
    if (term === activeTerm) return;
    activeTerm?.removeAttribute("aria-describedby");
    activeTerm = term;
    tooltip.hidden = !term;
    if (!term) return;
    tooltip.textContent = meanings[term.dataset.term];
    term.setAttribute("aria-describedby", tooltip.id);
    const { left, top, bottom } = term.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    const { offsetWidth: width, offsetHeight: height } = tooltip;
    const fitsBelow = bottom + height + MARGIN < clientHeight;
    const x = Math.max(MARGIN, Math.min(left, clientWidth - width - MARGIN));
    const y = fitsBelow ? bottom + MARGIN / 2 : top - height - MARGIN / 2;
    // In a notebook, `position: fixed` is relative to an ancestor panel, not to the viewport.
    tooltip.style.left = tooltip.style.top = 0;
    const origin = tooltip.getBoundingClientRect();
    tooltip.style.left = `${x - origin.left}px`;
    tooltip.style.top = `${y - origin.top}px`;
  }

  // The definition covers buttons, so it stays in place until a click on it is complete.
  tooltip.addEventListener("mousedown", (event) => event.preventDefault());
  for (const type of ["focusin", "click", "mouseover"]) {
    root.addEventListener(type, ({ target }) => {
      if (target === tooltip && type !== "click") return;
      showDefinition(target.closest(".glossed"));
      if (target === tooltip) guardLastTap();
    });
  }
  root.addEventListener("focusout", () => showDefinition(null));
  root.addEventListener("keydown", ({ key }) => key === "Escape" && showDefinition(null));
  for (const type of ["scroll", "resize", "popstate"])
    addEventListener(type, () => showDefinition(null), { passive: true });
}
