// A profile holds one student's name and work. All tabs and editions share the current profile.
import { legacyProgress, legacyTables, store, toRecord } from "./storage.js";

const AWAY_MS = 2 * 3600_000; // without input; after this, another student may have the device
const ACTIVITY_INTERVAL_MS = 60_000;

export const isProfileId = (id) => typeof id === "string" && /^[0-9a-f]{16}$/.test(id);

// Return true for the store key of a task's or a skill's record.
export const isAnswerKey = (key) => key.split("/").length > 2 && !key.includes("/data/work/");

const generateProfileId = () =>
  [...crypto.getRandomValues(new Uint8Array(8))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

const listLegacyKeys = () =>
  legacyProgress.listKeys().filter((key) => !key.startsWith("preferences/"));

const hasLegacyWork = () =>
  listLegacyKeys().length > 0 || legacyTables.listKeys().some((key) => key.includes("/data/"));

// Return `scope` with the edition id that earlier releases gave the same export.
export function getLegacyScope(scope) {
  const { edition, legacyEdition } = document.documentElement.dataset;
  return legacyEdition ? scope.replace(edition, legacyEdition) : scope;
}

export class Profile {
  constructor(id = generateProfileId()) {
    this.id = id;
    this.key = `${id}/profile`;
  }

  // `lastUse` is in milliseconds since 1970.
  get details() {
    const { name, lastUse } = toRecord(store.read(this.key));
    return {
      name: typeof name === "string" ? name : "",
      lastUse: Number.isFinite(lastUse) ? lastUse : 0,
    };
  }

  // True from a hand-in until Continue.
  get hasHandedIn() {
    const { current, handedIn } = toRecord(store.read("device"));
    return current === this.id && handedIn === true;
  }

  get isRemoved() {
    return store.read(this.key) === null && store.read("device")?.current !== this.id;
  }

  // Work stored by earlier releases has no profile, so it belongs to the device's first.
  get ownsLegacyWork() {
    return store.read("device")?.legacyOwner === this.id;
  }

  get isEmpty() {
    const isWork = (key) => key !== this.key && !key.includes("/work/settings");
    return (
      !this.details.name &&
      !store.listKeys(`${this.id}/`).some(isWork) &&
      !(this.ownsLegacyWork && hasLegacyWork())
    );
  }

  get needsConfirmation() {
    const { lastUse } = this.details;
    return this.hasHandedIn || (Math.abs(Date.now() - lastUse) > AWAY_MS && !this.isEmpty);
  }

  update(changes) {
    if (!this.isRemoved) store.update(this.key, changes);
  }

  // `handedIn` has a record apart from `name`: it needs no more room, so full storage accepts it.
  recordHandIn(name) {
    store.update("device", { handedIn: true });
    this.update({ name });
  }

  recordActivity() {
    const lastUse = Date.now();
    if (Math.abs(lastUse - this.details.lastUse) > ACTIVITY_INTERVAL_MS) this.update({ lastUse });
  }

  // Make this the current profile of every tab.
  activate() {
    const { legacyOwner } = toRecord(store.read("device"));
    store.update("device", {
      current: this.id,
      legacyOwner: legacyOwner || this.id,
      handedIn: false,
    });
    this.update({ lastUse: Date.now() });
    return this;
  }

  // Delete the profile from every edition. Return a function that undoes the deletion.
  remove() {
    const { ownsLegacyWork } = this;
    const entries = store.listKeys(`${this.id}/`).map((key) => [key, store.read(key)]);
    const legacyEntries = !ownsLegacyWork
      ? []
      : [
          ...listLegacyKeys().map((key) => [legacyProgress, key]),
          ...legacyTables.listKeys().map((key) => [legacyTables, key]),
        ].map(([backend, key]) => [backend, key, backend.getText(key)]);
    for (const [key] of entries) store.write(key, null);
    for (const [backend, key] of legacyEntries) backend.setText(key, null);
    if (ownsLegacyWork) store.update("device", { legacyOwner: "" });
    return () => {
      for (const [backend, key, text] of legacyEntries) backend.setText(key, text);
      for (const [key, value] of entries) store.write(key, value);
      if (ownsLegacyWork) store.update("device", { legacyOwner: this.id });
    };
  }
}

// Return the current profile. The first visit creates it.
export function getCurrentProfile() {
  const id = store.read("device")?.current;
  return isProfileId(id) ? new Profile(id) : new Profile().activate();
}

// Return every profile on the device, the most recently used first.
export const listProfiles = () =>
  store
    .listKeys("")
    .map((key) => key.split("/"))
    .filter(([id, name]) => name === "profile" && isProfileId(id))
    .map(([id]) => new Profile(id))
    .sort((a, b) => b.details.lastUse - a.details.lastUse);

// JSON objects by name, under `scope` in one profile. An instance never follows a profile switch,
// so a late write cannot reach the next student's work.
export class Records {
  constructor(scope) {
    const profile = getCurrentProfile();
    Object.assign(this, { scope, profile, prefix: `${profile.id}/${scope}/` });
  }

  readLegacy(name) {
    return this.profile.ownsLegacyWork
      ? legacyProgress.read(`${getLegacyScope(this.scope)}/${name}`)
      : null;
  }

  // Return {} if there is no record. The caller validates the fields.
  read(name) {
    return toRecord(store.read(this.prefix + name) ?? this.readLegacy(name));
  }

  readAll() {
    const names = store.listKeys(this.prefix).map((key) => key.slice(this.prefix.length));
    return Object.fromEntries(names.map((name) => [name, this.read(name)]));
  }

  update(name, changes) {
    if (this.profile.isRemoved) return;
    const isNew = store.read(this.prefix + name) === null;
    store.update(this.prefix + name, { ...(isNew && this.read(name)), ...changes });
  }

  // Another edition may share the legacy record, so an empty record hides it.
  remove(name) {
    store.write(this.prefix + name, this.readLegacy(name) && {});
  }

  isSaved(name) {
    return !store.pending.has(this.prefix + name);
  }
}
