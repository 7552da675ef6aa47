// Shows `[data-storage-warning]` while the store has values that it could not write.
import { translate } from "./i18n.js";
import { isAnswerKey } from "./profiles.js";
import { store } from "./storage.js";

export const hasUnsavedAnswers = () => [...store.pending.keys()].some(isAnswerKey);

// `message` is shown unless only the texts of tables are unsaved, which no hand-in would keep.
export function watchStorage(warning, message) {
  function updateWarning() {
    const values = [...store.pending.values()].map(({ value }) => value);
    const isOnlyTables = values.every((value) => typeof value === "string");
    const tableMessage = translate("A table is too large to save here. Keep its file.");
    const text = values.length === 0 ? "" : isOnlyTables ? tableMessage : message;
    if (warning.firstElementChild.textContent === text) return;
    warning.hidden = text === "";
    warning.firstElementChild.textContent = text;
    warning.querySelector("button")?.toggleAttribute("hidden", isOnlyTables);
  }
  store.addEventListener("status", updateWarning);
  updateWarning();
}
