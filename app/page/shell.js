// The exported page: navigation by address, and the tools in its top bar.
import { LabBinding } from "../../widgets/browser/binding.js";
import { copyText } from "../../widgets/browser/files.js";
import { translate } from "../../widgets/browser/i18n.js";
import { SUMMARY } from "../../widgets/browser/lesson_controller.js";
import { loadWidgetModule } from "../../widgets/browser/modules.js";
import { getCurrentProfile } from "../../widgets/browser/profiles.js";
import { preferences, store } from "../../widgets/browser/storage.js";
import { hasUnsavedAnswers, watchStorage } from "../../widgets/browser/storage_warning.js";
import { WorkspaceStore } from "../../widgets/browser/workspace_store.js";
import { buildParams, buildPhaseParams, formatAddress, readAddress } from "./address.js";
import { addHandInButton, openHandIn } from "./hand_in.js";
import { HistoryEntries } from "./history_entries.js";
import { showProgress } from "./home.js";
import { labKeys, listenToMenu, openNeighbour, showCurrentPage } from "./menu.js";
import { captureScreen, startLab } from "./navigation.js";
import { PracticePage } from "./practice.js";
import { listenForPrinting } from "./printing.js";
import { openProfileDialog, watchProfile } from "./profile_dialog.js";
import { ProfileGate } from "./profile_gate.js";
import { openRestoreDialog } from "./restore.js";

const html = document.documentElement;
const siteTitle = document.title;
const getById = (id) => document.getElementById(id);
const main = document.querySelector("main");
const shortcutsCheckbox = getById("keys").querySelector("input");
const pages = new Map();
const parsedBlocks = {};
const profileGate = new ProfileGate();
let workspaceStores = {}; // by storage namespace
const historyEntries = new HistoryEntries((hash) => (html.dataset.address = hash));
let currentPage = null;
let navigationQueue = Promise.resolve();

const readJsonBlock = (id) => (parsedBlocks[id] ??= JSON.parse(getById(id).textContent));
const isProjecting = () => html.classList.contains("projector");
const getProjectorParams = () => (isProjecting() ? [["projector", "1"]] : []);

function loadPlan(key) {
  window.runScriptsFor(key);
  return { ...readJsonBlock(`plan-${key}`), models: readJsonBlock("models") };
}

function createPage(key) {
  const prerendered = main.querySelector(labKeys.includes(key) ? `[data-lab=${key}]` : `.${key}`);
  const root = prerendered ?? window.parsePage(key);
  const page = { key, root, isCustomized: false }; // if true, its address includes its settings
  if (key === "practice") {
    page.practice = new PracticePage(root, loadPlan(key));
    page.practice.onChange = () => {
      document.title = `${page.practice.title} · ${siteTitle}`;
      recordScreen(page);
    };
  } else if (key !== "home") {
    const plan = loadPlan(key);
    const data = Object.fromEntries(
      plan.datasets.map((name) => [name, readJsonBlock(`data-${name}`)]),
    );
    const { edition } = html.dataset;
    if (plan.keepsWork)
      workspaceStores[plan.storageNamespace] ??= new WorkspaceStore(
        `${edition}/${plan.storageNamespace}`,
      );
    page.lab = new LabBinding(
      page.root,
      plan,
      data,
      edition,
      workspaceStores[plan.storageNamespace],
    );
    linkNextLesson(page);
    page.lab.onFlush = (hasUserChanges) => {
      page.isCustomized ||= hasUserChanges;
      if (hasUserChanges) recordScreen(page);
    };
  }
  addHandInButton(root);
  pages.set(key, page);
  return page;
}

// The summary links to the lab's skills, and to the next lesson or, at the end, the home page.
function linkNextLesson({ key, root }) {
  const next = labKeys[labKeys.indexOf(key) + 1];
  const link = root.querySelector(".onward");
  link.textContent = next ? translate("Next lab") : translate("All labs");
  link.dataset.opensLesson = next ?? "home";
  const practiceLink = document.querySelector("header .practice-link").cloneNode(true);
  practiceLink.dataset.opensAddress = `practice?lab=${key}`;
  practiceLink.removeAttribute("aria-current");
  link.before(practiceLink);
  link.hidden = false;
}

// Navigations run one at a time, because a lab starts asynchronously.
function scheduleNavigation() {
  navigationQueue = navigationQueue
    .then(() => (historyEntries.hasNavigated() || profileGate.isOutdated) && navigate())
    .catch(reportError);
}

// The pages hold the previous student's work.
function discardPages() {
  pages.clear();
  workspaceStores = {};
  main.replaceChildren();
}

// Under Panel, Python's labs hold it too, and only a reload replaces them.
const hasPythonLink = () => [...pages.values()].some(({ lab }) => lab?.link);

function showNoPage(key) {
  currentPage = { key };
  main.replaceChildren();
  Object.assign(html.dataset, { ready: key, address: location.hash });
}

// Of another student's address, keep only the task or question. A summary would reveal answers.
function removeStudentParams(params) {
  for (const [name, value] of [...params])
    if (!["task", "skill", "seed", "review", "projector"].includes(name) || value === SUMMARY)
      params.delete(name);
}

async function navigate() {
  const previous = currentPage;
  if (previous) leavePage(previous);
  if (profileGate.hasStalePages && hasPythonLink()) {
    main.replaceChildren();
    return location.reload();
  }
  if (profileGate.update()) discardPages();
  const { key: requestedKey, params } = readAddress();
  const { hash } = location;
  const key = [...labKeys, "practice"].includes(requestedKey) ? requestedKey : "home";
  const entryScreen = historyEntries.enter();
  if (profileGate.isClosed) return showNoPage(key);
  const isForeign = profileGate.isForeignScreen(entryScreen);
  const savedScreen = isForeign ? undefined : entryScreen;
  if (isForeign) removeStudentParams(params);
  const page = (currentPage = pages.get(key) ?? createPage(key));
  if (page !== previous) delete html.dataset.ready;
  // Projector mode is not per history entry, so Back and Forward leave it unchanged.
  const projecting = params.get("projector") === "1";
  if (!(savedScreen && previous)) showProjector(projecting);
  page.isCustomized ||= [...params.keys()].some((name) => name !== "projector");
  if (page !== previous) showPage(page, previous);
  page.lab?.setProjectorMode(isProjecting());
  const hadExtras = page.lab && (await startLab(page.lab, params, savedScreen));
  if (key === "home") showProgress(page.root, html.dataset.edition);
  await page.practice?.open(params, Boolean(savedScreen));
  html.classList.remove("starting", "resuming");
  Object.assign(html.dataset, { ready: key, address: hash });
  // A new address is kept as typed, unless it contains workspace data.
  const outdated = savedScreen && (savedScreen.address !== hash || projecting !== isProjecting());
  recordScreen(
    page,
    hadExtras || outdated || isForeign || page.practice ? buildPageAddress(key) : hash,
  );
}

// Pending changes belong to the history entry that is being left.
function leavePage(page) {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  page.lab?.tween.stop();
  flushPendingChanges(page);
}

function flushPendingChanges({ lab }) {
  lab?.commitPendingInput();
  if (lab?.hasUserChanges) lab.flushDeferredUpdates();
}

function showPage(page, previous) {
  if (!page.root.isConnected) main.replaceChildren(page.root);
  html.dataset.page = page.key;
  document.title = page.lab ? `${page.lab.plan.question} · ${siteTitle}` : siteTitle;
  showCurrentPage(page.key);
  if (!previous) return;
  scrollTo(0, 0);
  page.root.querySelector("h1").focus({ preventScroll: true });
}

function recordScreen(page, address = buildPageAddress(page.key)) {
  if (page === currentPage) {
    historyEntries.record({
      address,
      profile: profileGate.profileId,
      ...(page.lab && captureScreen(page.lab)),
    });
  }
  updateLinks();
}

function buildPageAddress(key) {
  const page = pages.get(key);
  return formatAddress(key, [
    ...(page?.lab && page.isCustomized ? buildParams(page.lab) : []),
    ...(page?.practice?.params ?? []),
    ...getProjectorParams(),
  ]);
}

// Point each lab link at that lab's latest state.
function updateLinks() {
  for (const link of document.querySelectorAll("[data-opens-lab]")) {
    link.setAttribute("href", buildPageAddress(link.dataset.opensLab));
  }
  for (const link of document.querySelectorAll("[data-opens-address]")) {
    const [key, query] = link.dataset.opensAddress.split("?");
    const params = [...new URLSearchParams(query), ...getProjectorParams()];
    link.setAttribute("href", formatAddress(key, params));
  }
  for (const link of document.querySelectorAll("[data-opens-lesson]")) {
    link.setAttribute("href", formatAddress(link.dataset.opensLesson, getProjectorParams()));
  }
}

function showProjector(enabled) {
  html.classList.toggle("projector", enabled);
  document.querySelector("[data-command=projector]").setAttribute("aria-pressed", enabled);
}

async function copyLink({ withWork }) {
  const { key, lab, practice } = currentPage;
  if (practice) return copyAddress(buildPageAddress(key), practice);
  const { settings, extras, message, rejection } = lab.program.link?.(lab.state, withWork) ?? {};
  if (rejection) return lab.showToast(rejection);
  const params = [
    ...buildParams(lab, settings),
    ...buildPhaseParams(lab),
    ...Object.entries(extras ?? {}),
    ...getProjectorParams(),
  ];
  return copyAddress(formatAddress(key, params), lab, message);
}

async function copyAddress(address, view, message) {
  const link = location.href.split("#")[0] + address;
  if (await copyText(link)) return view.showToast(message ?? translate("Link copied."));
  getById("link").showModal();
  Object.assign(getById("link").querySelector("textarea"), { value: link }).select();
}

const PAGE_COMMANDS = {
  skip: () => main.querySelector("h1").focus(),
  keys: () => getById("keys").showModal(),
  "hand-in": () => openHandIn(readJsonBlock),
  profile: () => openProfileDialog(false),
  restore: () =>
    openRestoreDialog(readJsonBlock, () => {
      profileGate.isInvalidated = true;
      scheduleNavigation();
    }),
  close: (button) => button.closest("dialog").close(),
  "next-lab": () => openNeighbour("next"),
  "previous-lab": () => openNeighbour("prev"),
  link: () => copyLink({ withWork: false }),
  "link-with-work": () => copyLink({ withWork: true }),

  async fullscreen() {
    if (!document.fullscreenEnabled) return;
    try {
      await (document.fullscreenElement ? document.exitFullscreen() : html.requestFullscreen());
    } catch {
      currentPage.lab?.showToast(translate("This browser does not allow full screen here."));
    }
  },

  projector() {
    showProjector(!isProjecting());
    currentPage.lab?.setProjectorMode(isProjecting());
    recordScreen(currentPage);
    currentPage.lab?.figureManager.updateTheme();
  },
};

// PageDown and PageUp step through every task of a lesson, and then to the adjacent lab.
function advancePresentation(direction) {
  if (currentPage.lab?.lessonController.advance(direction)) return;
  const order = ["home", ...labKeys];
  const key = order[order.indexOf(currentPage.key) + direction];
  if (key)
    location.hash =
      key === "home" || !currentPage.lab
        ? buildPageAddress(key)
        : buildAdjacentAddress(key, direction);
}

// From a lesson, return the first or last step of the lesson `key`; from Explore, its Explore.
function buildAdjacentAddress(key, direction) {
  const { tasks, plots } = readJsonBlock(`plan-${key}`);
  const buildAddressWith = (name, value) =>
    formatAddress(key, [[name, value], ...getProjectorParams()]);
  if (currentPage.lab.lessonController.stepName)
    return buildAddressWith("task", (direction > 0 && tasks[0]?.name) || SUMMARY);
  const wasExplored = pages.get(key)?.lab.lessonController.stepName === null;
  return wasExplored ? buildPageAddress(key) : buildAddressWith("tab", Object.keys(plots)[0]);
}

function handleKeyDown(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
    return;
  const typing = event.target.matches("input[type=text], textarea, select");
  const direction =
    isProjecting() && !currentPage.practice && { PageDown: 1, PageUp: -1 }[event.key];
  const command =
    !typing &&
    shortcutsCheckbox.checked &&
    {
      n: event.shiftKey ? "previous-lab" : "next-lab",
      p: "projector",
      f: "fullscreen",
      "?": "keys",
    }[event.key?.toLowerCase()];
  if (!direction && !command) return;
  event.preventDefault();
  if (command) return PAGE_COMMANDS[command]();
  flushPendingChanges(currentPage);
  advancePresentation(direction);
}

// An iframe may forbid full screen, and an iPhone does not support it.
function removeFullScreenControls() {
  const key = getById("full-screen-key");
  for (const element of [key.nextElementSibling, key]) element.remove();
  document.querySelector("[data-command=fullscreen]").remove();
  shortcutsCheckbox.nextElementSibling.textContent = translate("Use the keys N, P and ?");
}

loadWidgetModule("i18n").use_catalogue(...readJsonBlock("words"));
if (!document.fullscreenEnabled) removeFullScreenControls();
shortcutsCheckbox.checked = preferences.read("letter-keys") !== false;
shortcutsCheckbox.addEventListener("change", () =>
  preferences.setText("letter-keys", String(shortcutsCheckbox.checked)),
);
document.addEventListener("keydown", handleKeyDown);
document.addEventListener("click", ({ target }) => {
  // Write pending changes to the address before following a link.
  if (target.closest("a")) flushPendingChanges(currentPage);
  const button = target.closest("[data-command]");
  PAGE_COMMANDS[button?.dataset.command]?.(button);
});
// Otherwise a file dropped on a lab without a file input would replace the page.
for (const type of ["dragover", "drop"])
  document.addEventListener(type, (event) => event.preventDefault());
listenToMenu();
listenForPrinting(() => currentPage.lab);
// Two history entries can have the same address, and then only `popstate` fires.
for (const type of ["popstate", "hashchange"]) addEventListener(type, scheduleNavigation);
addEventListener("beforeunload", (event) => {
  if (currentPage) flushPendingChanges(currentPage);
  historyEntries.write();
  if (!hasUnsavedAnswers() || getCurrentProfile().hasHandedIn) return;
  event.preventDefault();
  event.returnValue = true; // Chrome before 119 ignores `preventDefault` here
});
watchStorage(
  document.querySelector("[data-storage-warning]"),
  translate("This browser cannot save your work. Hand it in before you leave."),
);
store.addEventListener("change", () => {
  if (!currentPage || currentPage !== pages.get("home")) return;
  showProgress(currentPage.root, html.dataset.edition);
  updateLinks();
});
watchProfile(scheduleNavigation);
