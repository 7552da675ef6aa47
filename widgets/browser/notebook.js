// The entry point of one lab under Panel: in a notebook, or in a script for `panel serve`.
import { LabBinding } from "./binding.js";
import { stopKeyPropagation, emulateContainerQueries } from "./embedding.js";
import { loadWidgetModule } from "./modules.js";
import { PythonLink } from "./python_link.js";
import { enableReconnection, serverConnection } from "./reconnection.js";
import { watchStorage } from "./storage_warning.js";
import { translate } from "./i18n.js";

// Python stores the workspace. In the browser, all notebooks would share one.
const NULL_STORE = { load() {}, save: () => [] };

export const useCatalogue = (catalogue) => loadWidgetModule("i18n").use_catalogue(...catalogue);

// A per-view copy of the settings. It emits no signals: the binding redraws after each change.
const createSettingsModel = (settings) => ({
  ...settings,
  setv(changes) {
    Object.assign(this, changes);
  },
});

// Labs whose views a reconnection removed. The new views take them over, so no work is lost.
const detachedLabs = (serverConnection.detachedLabs ??= []);

function takeDetachedLab(model, key) {
  const lab =
    detachedLabs.find(({ link }) => link.linkId === model.link_id) ??
    detachedLabs.find(({ plan }) => plan.key === key);
  if (lab) detachedLabs.splice(detachedLabs.indexOf(lab), 1);
  return lab;
}

function createLab(container, markup, plan, data) {
  container.innerHTML = markup;
  const root = container.firstElementChild;
  stopKeyPropagation(root);
  return new LabBinding(root, plan, data, `notebook${location.pathname}`, NULL_STORE);
}

function createStorageWarning() {
  const warning = Object.assign(document.createElement("p"), {
    className: "warning",
    hidden: true,
  });
  warning.dataset.storageWarning = "";
  warning.setAttribute("role", "alert");
  warning.append(document.createElement("span"));
  watchStorage(warning, translate("This browser cannot save your answers."));
  return warning;
}

export function render({ model, el }) {
  const { markup, styles, plan, data, language, bokeh } = JSON.parse(model.content);
  // An earlier output, or the notebook's host, may have loaded another BokehJS first.
  const loadedVersion = window.Bokeh.version;
  if (!loadedVersion.startsWith(bokeh)) {
    el.textContent = translate(
      "This lab needs Bokeh {wanted}, but the page has loaded {found}. Clear all outputs, save the notebook and reload the page.",
      { wanted: `${bokeh}x`, found: loadedVersion },
    );
    return;
  }
  enableReconnection(JSON.parse(model.connection_messages));
  const lab = takeDetachedLab(model, plan.key) ?? createLab(el, markup, plan, data);
  const style = Object.assign(document.createElement("style"), { textContent: styles });
  el.append(createStorageWarning(), lab.root, style);
  lab.root.lang = language;
  let stopResizing;
  model.on("after_render", () => {
    if (stopResizing) return;
    const initialState = JSON.parse(model.opening);
    stopResizing = emulateContainerQueries(lab.root, style);
    if (lab.link) return lab.link.attach(model, initialState);
    lab.state.work = { ...initialState.work };
    lab.connect(createSettingsModel({ ...lab.state.settings, ...initialState.settings }));
    lab.link = new PythonLink(lab, model, initialState);
  });
  model.on("remove", () => {
    stopResizing?.();
    lab.tween.stop();
    if (serverConnection.isLost && lab.link) return detachedLabs.push(lab);
    lab.link?.close();
    lab.state.work = {}; // otherwise `beforeunload` would warn about unsaved edits
  });
}
