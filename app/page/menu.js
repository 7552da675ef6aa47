// The header: the current lab, the previous and next links, and the menu of labs and tools.
import { translate } from "../../widgets/browser/i18n.js";

const header = document.querySelector("body > header");
const button = header.querySelector("[data-command=menu]");
const labLinks = [...header.querySelectorAll("nav a")];
const isOpen = () => header.classList.contains("menu-open");
const getTitle = (link) => link.querySelector(".short-title").textContent;

export const labKeys = labLinks.map((link) => link.dataset.opensLab);

export function showCurrentPage(key) {
  for (const link of header.querySelectorAll(".brand, nav a, .practice-link")) {
    if ((link.dataset.opensLab ?? link.dataset.opensAddress) === key)
      link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  const index = labKeys.indexOf(key);
  const currentLink = labLinks[index];
  button.querySelector(".short-title").textContent = currentLink
    ? getTitle(currentLink)
    : translate("Labs");
  button.querySelector("small").textContent =
    currentLink?.parentElement.getAttribute("aria-label") ?? "";
  const [before, after] = [labLinks[index - 1], labLinks[index + 1]];
  const previous = before && translate("Previous lab: {title}", { title: getTitle(before) });
  updateNeighbourLink("prev", index === 0 ? "home" : labKeys[index - 1], before, previous);
  updateNeighbourLink(
    "next",
    labKeys[index + 1],
    after,
    after && translate("Next lab: {title}", { title: getTitle(after) }),
  );
}

// `updateLinks` in shell.js sets the link's `href`.
function updateNeighbourLink(side, key, labLink, name) {
  const link = header.querySelector(`[rel=${side}]`);
  link.classList.toggle("leads-on", Boolean(key));
  link.dataset.opensLab = key ?? "home";
  link.querySelector("span").textContent = labLink ? getTitle(labLink) : translate("All labs");
  link.setAttribute("aria-label", name ?? translate("All labs"));
}

export function openNeighbour(side) {
  header.querySelector(`.leads-on[rel=${side}]`)?.click();
}

function setMenuOpen(open) {
  header.classList.toggle("menu-open", open);
  button.setAttribute("aria-expanded", open);
}

// Return the nearest item in the column to the left (`direction` -1) or to the right (1).
function findItemInAdjacentColumn(item, items, direction) {
  const from = item.getBoundingClientRect();
  const computeDistance = (other) => {
    const { left, top } = other.getBoundingClientRect();
    const dx = (left - from.left) * direction;
    return dx > from.width / 2 ? 10 * dx + Math.abs(top - from.top) : Infinity;
  };
  return items.reduce(
    (best, other) => (computeDistance(other) < computeDistance(best) ? other : best),
    item,
  );
}

function findItemForKey(key, item) {
  const items = [...header.querySelectorAll("nav a, .page-tools > *")].filter(isInMenu);
  const index = items.indexOf(item);
  if (index < 0) return null;
  return {
    ArrowDown: items[(index + 1) % items.length],
    ArrowUp: items.at(index - 1),
    ArrowLeft: findItemInAdjacentColumn(item, items, -1),
    ArrowRight: findItemInAdjacentColumn(item, items, 1),
    Home: items[0],
    End: items.at(-1),
  }[key];
}

// On a wide screen the tools are in the header bar, not in the menu.
function isInMenu(element) {
  const panel = header.querySelector(".menu-items");
  const menu = panel.getClientRects().length ? panel : header.querySelector("nav");
  return menu.contains(element) && element.getClientRects().length > 0;
}

function handleKeyDown(event) {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (key === "Escape" && isOpen()) {
    setMenuOpen(false);
    return button.focus();
  }
  const opensMenu = target === button && key === "ArrowDown";
  if (opensMenu) setMenuOpen(true);
  const current = header.querySelector("nav [aria-current]") ?? labLinks[0];
  const next = opensMenu ? current : isOpen() && findItemForKey(key, target);
  if (!next) return;
  event.preventDefault();
  next.focus();
}

export function listenToMenu() {
  document.addEventListener("click", ({ target }) => {
    const onHeading = isOpen() && isInMenu(target) && !target.closest("a, button");
    if (!onHeading) setMenuOpen(button.contains(target) && !isOpen());
  });
  document.addEventListener("focusin", ({ target }) => {
    if (isOpen() && target !== button && !isInMenu(target)) setMenuOpen(false);
  });
  // Safari does not focus a clicked button, so key events do not always reach the header.
  document.addEventListener("keydown", handleKeyDown);
}
