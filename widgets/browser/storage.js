// The store: all reads and writes of browser storage, which may be blocked, full or corrupt.
// docs/storage.md lists the keys.

const PREFIX = "regression-lab/3/";
const RESERVED_LENGTH = 250_000; // characters that a table's text must leave free for answers

function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export const toRecord = (value) => (value?.constructor === Object ? value : {});

// The keys of `window[storageName]` that start with `prefix`. No method throws.
class Backend {
  constructor(storageName, prefix) {
    Object.assign(this, { storageName, prefix });
  }

  access(operation, fallback) {
    try {
      return operation(window[this.storageName]);
    } catch {
      return fallback;
    }
  }

  listKeys(scope = "") {
    return this.access(Object.keys, [])
      .filter((key) => key.startsWith(this.prefix + scope))
      .map((key) => key.slice(this.prefix.length));
  }

  getText(key) {
    return this.access((storage) => storage.getItem(this.prefix + key), null);
  }

  // Return true on success; a failure keeps the old value. A null `text` deletes the key.
  setText(key, text) {
    return this.access((storage) => {
      if (text === null) storage.removeItem(this.prefix + key);
      else storage.setItem(this.prefix + key, text);
      return true;
    }, false);
  }

  read(key) {
    return parseJson(this.getText(key));
  }
}

export const preferences = new Backend("localStorage", "regression-lab/1/preferences/");
export const legacyProgress = new Backend("localStorage", "regression-lab/1/");
export const legacyTables = new Backend("sessionStorage", "regression-lab/");

// JSON values by key. A value that cannot be written stays readable in memory, and is retried.
// Events: `change` when another tab may have written, `status` when `pending` may have changed.
class Store extends EventTarget {
  backend = new Backend("localStorage", PREFIX);
  pending = new Map(); // by key: `value`, and `isPatch` if it has only the changed fields

  constructor() {
    super();
    const synchronize = () => {
      this.retryWrites(true);
      this.notifyChange();
    };
    addEventListener("storage", () => this.notifyChange());
    // A frozen page, or one in the back/forward cache, receives no `storage` events.
    addEventListener("pageshow", ({ persisted }) => persisted && synchronize());
    addEventListener("focus", synchronize);
    document.addEventListener("visibilitychange", () => document.hidden || synchronize());
  }

  notifyChange() {
    this.dispatchEvent(new Event("change"));
  }

  listKeys(scope) {
    const pendingKeys = [...this.pending.keys()].filter((key) => key.startsWith(scope));
    return [...new Set([...this.backend.listKeys(scope), ...pendingKeys])];
  }

  read(key) {
    const { value, isPatch } = this.pending.get(key) ?? {};
    if (isPatch) return { ...toRecord(this.backend.read(key)), ...value };
    return value ?? this.backend.read(key);
  }

  // Replace the value of `key`. A null `value` deletes it.
  write(key, value) {
    this.commit(key, { value });
  }

  // Set only the fields in `changes`, so that another tab's fields survive.
  update(key, changes) {
    const { value, isPatch } = this.pending.get(key) ?? { isPatch: true };
    this.commit(key, { value: { ...value, ...changes }, isPatch });
  }

  commit(key, entry) {
    this.pending.set(key, entry);
    if (entry.value === null) {
      this.pending.delete(key);
      this.backend.setText(key, null);
    } else if (typeof entry.value === "string") {
      this.flushKey(key);
    }
    this.retryWrites(false);
  }

  // A string is a table's text, and can take megabytes: it is retried only if `includeTexts`.
  retryWrites(includeTexts) {
    for (const [key, { value }] of this.pending)
      if (includeTexts || typeof value !== "string") this.flushKey(key);
    this.dispatchEvent(new Event("status"));
  }

  flushKey(key) {
    const { backend } = this;
    const value = this.read(key);
    const isText = typeof value === "string";
    const text = JSON.stringify(value);
    const hasRoom = () => !isText || backend.setText("reserve", " ".repeat(RESERVED_LENGTH));
    if (backend.getText(key) === text || (hasRoom() && backend.setText(key, text)))
      this.pending.delete(key);
    if (isText) backend.setText("reserve", null);
  }
}

export const store = new Store();
