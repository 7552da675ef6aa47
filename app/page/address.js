// The address: #<lab>?<setting>=<value>&…
import { loadWidgetModule } from "../../widgets/browser/modules.js";

export function readAddress() {
  const [key, query] = location.hash.slice(1).split(/\?(.*)/s);
  // A bare plus belongs to a number such as 1e+9; a space is always written %20.
  return { key, params: new URLSearchParams(query?.replace(/(\de)\+(?=\d)/gi, "$1%2B")) };
}

// Split `params` into settings, the tab, and extras that the lab parses itself.
export function parseParams(params, schemas) {
  const settings = {};
  const extras = {};
  for (const name of params.keys()) {
    const text = params.get(name);
    if (Object.hasOwn(schemas, name) && schemas[name].in_address) {
      settings[name] = loadWidgetModule("setting_values").parse_setting(schemas[name], text);
    } else if (!["projector", "tab", "task", "phase"].includes(name) && !(name in extras)) {
      extras[name] = text;
    }
  }
  return { settings, extras, tab: params.get("tab") };
}

export function buildParams(lab, changes = {}) {
  const settings = { ...lab.state.settings, ...changes };
  const { format_setting } = loadWidgetModule("setting_values");
  const texts = Object.entries(lab.plan.rules)
    .filter(([, schema]) => schema.in_address)
    .map(([name, schema]) => [name, format_setting(schema, settings[name]), schema]);
  const pairs = texts.filter(
    ([, text, schema]) => text !== "" || schema.kind === "subset" || lab.plan.keepsWork,
  );
  const tab = lab.figureManager.tab ? [["tab", lab.figureManager.tab]] : [];
  const { stepName } = lab.lessonController;
  if (!stepName) return [...pairs, ...tab];
  // A task's address includes only the settings that differ from its start settings.
  const start = { ...lab.getInitialSettings(), ...lab.lessonController.getStartSettings(stepName) };
  const changed = texts.filter(
    ([name, text, schema]) => text !== format_setting(schema, start[name]),
  );
  return [["task", stepName], ...(lab.lessonController.card ? [...changed, ...tab] : [])];
}

// Only a copied link names the phase: an address that is reopened resumes from saved progress.
export function buildPhaseParams({ lessonController: { card, phase } }) {
  return card && phase !== card.phases[0] ? [["phase", phase]] : [];
}

export function formatAddress(key, pairs) {
  const encode = (text) => encodeURIComponent(text).replaceAll("%2C", ",");
  const query = pairs.map(([name, text]) => `${name}=${encode(text)}`).join("&");
  return `#${key}${query && "?"}${query}`;
}
