// Restores a student's answers from their hand-in, into their own profile.
import { translate } from "../../widgets/browser/i18n.js";
import {
  getCurrentProfile,
  isProfileId,
  listProfiles,
  Profile,
  Records,
} from "../../widgets/browser/profiles.js";
import { Progress } from "../../widgets/browser/progress.js";
import { createDialog, listenForCommands, showDialog } from "./dialogs.js";
import { readHandIn } from "./hand_in_reader.js";
import { showNotice, switchProfile } from "./profile_dialog.js";

const MAX_HAND_IN_SIZE = 2_500_000; // the longest hand-in, as UTF-16

function describeError({ status, title }) {
  return {
    missing: translate("This is not a hand-in."),
    damaged: translate("Part of this hand-in is missing or changed. Use all of it."),
    newer: translate("This hand-in is from a newer version of the lab. Open that version."),
    "other-edition": translate(
      "This hand-in is for another assignment, “{title}”. Open that lab and restore it there.",
      { title: String(title) },
    ),
  }[status];
}

// A version 1 hand-in has no profile id, so it joins the profile that has its name.
function findProfile({ profile: id, name }) {
  if (isProfileId(id)) return new Profile(id);
  return listProfiles().find(({ details }) => details.name === name) ?? new Profile();
}

function restoreWork(work, form, readJsonBlock) {
  const profile = findProfile(work);
  const previous = getCurrentProfile();
  if (previous.id !== profile.id && previous.isEmpty) previous.remove();
  profile.activate();
  if (!profile.details.name) profile.update({ name: work.name });
  for (const { key } of form.labs) {
    const { tasks } = readJsonBlock(`plan-${key}`);
    const progress = new Progress(tasks, `${document.documentElement.dataset.edition}/${key}`);
    for (const task of tasks) {
      const record = work.tasks[key]?.[task.key];
      if (record) progress.mergeRecord(task, record);
    }
  }
  const skills = new Records("skills");
  for (const [name, record] of Object.entries(work.skills)) {
    const saved = skills.read(name);
    const mastered = record.mastered || saved.mastered === true;
    skills.update(name, { ...(!(saved.last >= record.last) && record), mastered });
  }
  switchProfile(profile);
}

// `onRestored` must rebuild the page, because the profile may be the one that it already shows.
export function openRestoreDialog(readJsonBlock, onRestored) {
  const dialog = createDialog("restore");
  const picker = dialog.querySelector("input");

  function restoreText(text) {
    const form = readJsonBlock("hand-in-form");
    const work = text.length > MAX_HAND_IN_SIZE ? { status: "missing" } : readHandIn(text, form);
    if (work.status !== "ok") {
      dialog.querySelector("[role=status]").textContent = describeError(work);
      return;
    }
    restoreWork(work, form, readJsonBlock);
    onRestored();
    showNotice(translate("The work of {name} is restored.", { name: work.name }));
  }

  function restoreFile(file) {
    if (!file) return;
    const reader = new FileReader(); // unlike `file.text()`, it follows a UTF-16 byte-order mark
    reader.onloadend = () => restoreText(reader.result ?? "");
    reader.readAsText(file.slice(0, MAX_HAND_IN_SIZE));
    picker.value = "";
  }

  picker.addEventListener("change", () => restoreFile(picker.files[0]));
  dialog.addEventListener("drop", ({ dataTransfer }) => restoreFile(dataTransfer.files[0]));
  listenForCommands(dialog, {
    "open-hand-in": () => picker.click(),
    "restore-text": () => restoreText(dialog.querySelector("textarea").value),
  });
  showDialog(dialog);
}
