// Absorbs the second tap of a double tap, where the first has replaced the element that it hit.

const GUARD_MS = 500;
const GUARD_RADII = { mouse: 4, other: 30 }; // pixels between the two presses
const MAX_CLICK_AGE_MS = 3000; // a slow phone can take this long to open another lab

let lastClick = null;
let pointerType;
addEventListener("pointerdown", (event) => (pointerType = event.pointerType), true);
addEventListener(
  "click",
  (event) => (lastClick = event.detail > 0 ? { event, target: event.composedPath()[0] } : null),
  true,
);

// Call after a change that may have hidden the element that was last clicked.
export function guardLastTap() {
  if (!lastClick) return;
  const { event, target } = lastClick;
  const isRecent = performance.now() - event.timeStamp < MAX_CLICK_AGE_MS;
  if (!isRecent || target.getClientRects().length > 0) return;
  lastClick = null;
  const radius = GUARD_RADII[pointerType] ?? GUARD_RADII.other;
  const overlay = Object.assign(document.createElement("div"), { className: "tap-guard" });
  overlay.style.cssText = `position: fixed; z-index: 10; padding: ${radius}px;
    left: ${event.clientX - radius}px; top: ${event.clientY - radius}px;
    touch-action: manipulation`;
  overlay.addEventListener("mousedown", (press) => press.preventDefault()); // keeps the focus
  overlay.addEventListener("click", () => (lastClick = null));
  document.body.append(overlay);
  setTimeout(() => overlay.remove(), GUARD_MS);
}
