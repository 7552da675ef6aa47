// The student's progress in a lab's tasks: predictions, typed answers and completion.
import { isAnswerKey, Records } from "./profiles.js";
import { store, toRecord } from "./storage.js";

// A record without this version refers to the first release's questions.
const QUESTIONS_VERSION = 2;

export class Progress {
  drafts = new Map(); // by task key: the text typed after the task's number was accepted
  cleared = null; // what `undoClear` restores, and the profile's answers just after `clear`

  constructor(tasks, scope) {
    Object.assign(this, { tasks, records: new Records(scope) });
  }

  // Reread storage, which another tab may have written, and ignore invalid values.
  getSavedRecord({ key, options, replaces }) {
    const { predicted, first, typed, done, misses, shown, reached, quoted, questions } =
      this.records.read(key);
    const isLegacy = questions !== QUESTIONS_VERSION && replaces;
    const option = Number.isInteger(predicted) && (isLegacy ? replaces[predicted] : predicted);
    const isOption = (index) => Number.isInteger(index) && index in options;
    return {
      ...(isOption(option) && { predicted: option, first: isOption(first) ? first : option }),
      ...(typeof typed === "string" && { typed }),
      ...(done === true && { done }),
      ...(Number.isInteger(misses) && misses > 0 && { misses }),
      ...(shown === true && { shown }),
      ...(toRecord(reached) === reached && { reached }),
      ...(toRecord(quoted) === quoted && { quoted }),
    };
  }

  // Return the record to display: its `typed` is the draft, if there is one.
  getRecord(task) {
    const record = this.getSavedRecord(task);
    if (!record.done) this.drafts.delete(task.key);
    return this.drafts.has(task.key) ? { ...record, typed: this.drafts.get(task.key) } : record;
  }

  // Only `changes` with both `done` and `typed` can replace an accepted number.
  updateRecord(task, changes) {
    const record = this.getSavedRecord(task);
    const fields = { ...changes, questions: QUESTIONS_VERSION };
    if (changes.done) {
      this.drafts.delete(task.key);
    } else if (task.answer && record.done && "typed" in changes) {
      this.drafts.set(task.key, changes.typed);
      delete fields.typed;
    }
    const isLegacy = this.records.read(task.key).questions !== QUESTIONS_VERSION;
    const migrated = isLegacy && { predicted: record.predicted, first: record.first };
    this.records.update(task.key, { ...migrated, ...fields });
  }

  // `first` never changes: later predictions are made knowing the answer.
  predict(task, option) {
    this.updateRecord(task, {
      predicted: option,
      first: this.getSavedRecord(task).first ?? option,
    });
  }

  // Add a hand-in's `record` to the saved one. The saved text wins, unless only the hand-in's
  // number was accepted.
  mergeRecord(task, record) {
    const saved = this.getSavedRecord(task);
    const first = record.first ?? saved.first;
    const isAccepted = task.answer && record.done && !saved.done;
    this.updateRecord(task, {
      first,
      predicted: saved.predicted ?? first,
      typed: isAccepted ? record.typed : saved.typed || record.typed,
      done: saved.done || record.done,
      misses: Math.max(saved.misses ?? 0, record.misses ?? 0),
      shown: saved.shown || record.shown,
    });
  }

  isSaved(task) {
    return this.records.isSaved(task.key);
  }

  serializeAnswers() {
    const keys = store.listKeys(`${this.records.profile.id}/`).filter(isAnswerKey);
    return JSON.stringify(keys.sort().map((key) => [key, store.read(key)]));
  }

  clear() {
    const records = this.tasks
      .map((task) => [task, this.getSavedRecord(task)])
      .filter(([, record]) => Object.keys(record).length > 0);
    if (records.length === 0) return;
    for (const { key } of this.tasks) this.records.remove(key);
    this.cleared = { records, answers: this.serializeAnswers() };
  }

  // A later answer, in any lab or tab, may be another student's. The two must not be mixed.
  get canUndoClear() {
    if (this.cleared && this.cleared.answers !== this.serializeAnswers()) this.cleared = null;
    return this.cleared !== null;
  }

  undoClear() {
    if (!this.canUndoClear) return;
    for (const [task, record] of this.cleared.records) this.updateRecord(task, record);
    this.cleared = null;
  }
}
