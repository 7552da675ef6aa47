// Persists the student's tables, one key per part of `work`, and merges other tabs' changes.
// Labs that share a store share its `work`, and each has separate settings.
import { getCurrentProfile, getLegacyScope } from "./profiles.js";
import { legacyTables, store } from "./storage.js";

const USER_KEY_PATTERN = /\bown-(\d+)/;

const isSettings = (name) => name.startsWith("settings");

export class WorkspaceStore {
  isPersistent = true;
  work = {};
  settings = {}; // by part name
  labs = new Map(); // by lab key: a function that validates parts and adds them to `work`
  synced = new Map(); // by part name: its `value` in `work` and its stored `text`, when last equal
  legacyKeys = new Map(); // the part name for each imported key that is still in `legacyTables`

  constructor(scope) {
    Object.assign(this, { scope, profile: getCurrentProfile() });
    this.prefix = `${this.profile.id}/${scope}/work/`;
    store.addEventListener("change", () => this.pullChanges());
  }

  // The lab that the scope is named after has the keys from before it was shared.
  isOwner(lab) {
    return this.scope.endsWith(`/${lab}`);
  }

  getSettingsName(lab) {
    return this.isOwner(lab) ? "settings" : `settings/${lab}`;
  }

  listNames() {
    return store.listKeys(this.prefix).map((key) => key.slice(this.prefix.length));
  }

  markSynced(name, value) {
    this.synced.set(name, { value, text: store.backend.getText(this.prefix + name) });
  }

  // Call `restore` with the parts by format: now, and whenever another tab changes some.
  load(lab, restore) {
    const parts = this.labs.size === 0 ? this.readParts() : { ...this.work };
    this.labs.set(lab, restore);
    const formatOneParts = this.isOwner(lab) ? this.readLegacyParts(1) : [];
    for (const [key] of formatOneParts) this.legacyKeys.set(key, null);
    restore({
      1: Object.fromEntries(formatOneParts.map(([, name, value]) => [name, value])),
      2: { ...parts, settings: this.settings[this.getSettingsName(lab)] ?? null },
    });
  }

  readParts() {
    const parts = {};
    for (const name of this.listNames()) {
      parts[name] = store.read(this.prefix + name);
      if (!isSettings(name)) this.markSynced(name, parts[name]);
    }
    this.importFormatTwo(parts);
    for (const name in parts) if (isSettings(name)) this.settings[name] = parts[name];
    return parts;
  }

  // Return [key, part name, value] for each part that an earlier release stored in this tab.
  readLegacyParts(format) {
    const prefix = `${format}/${getLegacyScope(this.scope)}/`;
    const keys = this.profile.ownsLegacyWork ? legacyTables.listKeys(prefix) : [];
    return keys.map((key) => [key, key.slice(prefix.length), legacyTables.read(key)]);
  }

  // Each tab numbered its tables from 1, so they are renumbered to follow those in `parts`.
  importFormatTwo(parts) {
    const legacyParts = this.readLegacyParts(2);
    const numbers = Object.keys(parts).map((name) => Number(USER_KEY_PATTERN.exec(name)?.[1] ?? 0));
    // Texts without their tables are the rest of an import that did not fit in the storage.
    const hasTables = legacyParts.some(([, name]) => name.startsWith("table/"));
    const offset = hasTables ? Math.max(0, ...numbers) : 0;
    const renumber = (text) => text.replace(USER_KEY_PATTERN, (_, n) => `own-${+n + offset}`);
    const renumberField = (field, value) =>
      field === "table" && typeof value === "string" ? renumber(value) : value;
    for (const [key, legacyName, value] of legacyParts) {
      const name = renumber(legacyName);
      this.legacyKeys.set(key, name);
      if (name.startsWith("table/") && name in parts && !value?.edits?.length) continue;
      parts[name] = JSON.parse(JSON.stringify(value), renumberField);
      if (isSettings(name)) store.write(this.prefix + name, parts[name]);
    }
  }

  pullChanges() {
    if (this.profile.isRemoved) return;
    const names = [...new Set([...this.listNames(), ...this.synced.keys()])].filter(
      (name) =>
        !isSettings(name) &&
        !store.pending.has(this.prefix + name) &&
        store.backend.getText(this.prefix + name) !== (this.synced.get(name)?.text ?? null),
    );
    if (names.length === 0) return;
    for (const name of names) delete this.work[name];
    for (const restore of this.labs.values()) {
      const parts = names
        .map((name) => [name, this.work[name] ?? store.read(this.prefix + name)])
        .filter(([, value]) => value !== null);
      restore({ 1: {}, 2: Object.fromEntries(parts) });
    }
    for (const name of names) this.markSynced(name, this.work[name]);
  }

  // Write the parts that this tab changed. Return the names of the work parts that are not stored.
  save({ lab, work, settings }) {
    if (this.profile.isRemoved) return [];
    for (const name of new Set([...this.synced.keys(), ...Object.keys(work)])) {
      if (this.synced.get(name)?.value === work[name]) continue;
      store.write(this.prefix + name, work[name] ?? null);
      this.markSynced(name, work[name]);
    }
    const settingsName = this.getSettingsName(lab);
    if (JSON.stringify(settings) !== JSON.stringify(this.settings[settingsName]))
      store.write(this.prefix + settingsName, (this.settings[settingsName] = settings));
    const unsavedNames = Object.keys(work).filter((name) => store.pending.has(this.prefix + name));
    this.removeImportedKeys(unsavedNames);
    return unsavedNames;
  }

  // Format 1 parts do not map to single names, so they are removed only when all is stored.
  removeImportedKeys(unsavedNames) {
    for (const [key, name] of this.legacyKeys) {
      if (name === null ? unsavedNames.length > 0 : unsavedNames.includes(name)) continue;
      legacyTables.setText(key, null);
      this.legacyKeys.delete(key);
    }
  }
}
