// "Hand in": exports every lab's progress with the student's name, as a file or as text.
import { copyText, saveFile } from "../../widgets/browser/files.js";
import { translate } from "../../widgets/browser/i18n.js";
import { loadModule } from "../../widgets/browser/modules.js";
import { getCurrentProfile, Records } from "../../widgets/browser/profiles.js";
import { Progress } from "../../widgets/browser/progress.js";
import { createDialog, showUntilIdle } from "./dialogs.js";

const MAX_FILE_NAME_LENGTH = 40;
const MAX_LISTED_LABS = 4; // more labs would push the buttons off a phone's screen

const loadFormatModule = () => loadModule("regression_lab.app.hand_in.format");

// Copy the header's button to the home page or a lesson's summary. A lab in a notebook has none.
export function addHandInButton(root) {
  const button = document.querySelector("header [data-command=hand-in]").cloneNode(true);
  root.querySelector(".onward").after(button);
}

function getLabRecords(key, readJsonBlock) {
  const { tasks } = readJsonBlock(`plan-${key}`);
  const scope = `${document.documentElement.dataset.edition}/${key}`;
  const progress = new Progress(tasks, scope);
  return tasks.map((task) => progress.getSavedRecord(task));
}

export function openHandIn(readJsonBlock) {
  const form = readJsonBlock("hand-in-form");
  const dialog = createDialog("hand-in");
  const profile = getCurrentProfile();
  const { name: ownerName } = profile.details;
  const [nameInput, textArea, status] = ["input", "textarea", "[role=status]"].map((selector) =>
    dialog.querySelector(selector),
  );
  const getRecords = () => form.labs.map(({ key }) => getLabRecords(key, readJsonBlock));

  // Return the text. On invalid input, show an error message and return a falsy value.
  function buildHandInText(asFile) {
    const hasName = /[\p{L}\p{N}]/u.test(nameInput.value);
    nameInput.setAttribute("aria-invalid", !hasName);
    if (!hasName) {
      status.textContent = translate("Type your name first.");
      return nameInput.focus();
    }
    const seconds = Math.floor(Date.now() / 1000);
    const text = loadFormatModule().build_hand_in_text(
      form,
      nameInput.value,
      seconds,
      getRecords(),
      asFile,
      profile.id,
      new Records("skills").readAll(),
    );
    status.textContent = text
      ? ""
      : translate("Your answers are too long to hand in. Shorten them.");
    if (text) profile.recordHandIn(nameInput.value.trim());
    return text;
  }

  function save() {
    const text = buildHandInText(true);
    if (!text) return;
    const file = buildFileName(nameInput.value);
    const mayBeBlocked = saveFile(file, text) !== "";
    status.textContent = mayBeBlocked
      ? translate("Downloads may be blocked here. If {file} did not come, use Copy as text.", {
          file,
        })
      : translate("Give your lecturer the file {file}, from your downloads.", { file });
  }

  async function copy() {
    const text = buildHandInText(false);
    if (!text) return;
    Object.assign(textArea, { value: text, hidden: false });
    const notes = [
      translate("Copied. Paste all of it into a message or a form for your lecturer."),
    ];
    if (!(await copyText(text, dialog))) {
      textArea.focus();
      textArea.select();
      notes[0] = translate("Copy all of the text below.");
    }
    if (text.length > loadFormatModule().MAX_CHAT_MESSAGE_LENGTH) {
      notes.push(translate("It may be too long for one chat message. If so, send the file."));
    }
    status.textContent = notes.join(" ");
  }

  const [saveButton, copyButton] = dialog.querySelectorAll(".ways button");
  saveButton.addEventListener("click", save);
  copyButton.addEventListener("click", copy);
  nameInput.addEventListener("input", () => {
    Object.assign(textArea, { value: "", hidden: true });
    nameInput.removeAttribute("aria-invalid");
    const isRenamed = ownerName && !nameInput.value.toLowerCase().includes(ownerName.toLowerCase());
    status.textContent = isRenamed
      ? translate("This is the work of {name}. If that is not you, start as a new student.", {
          name: ownerName,
        })
      : "";
  });
  nameInput.addEventListener("change", () => {
    if (!ownerName) profile.update({ name: nameInput.value.trim() });
  });
  nameInput.addEventListener("keydown", (event) => {
    // A Bengali input method may use Enter to commit a word.
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    saveButton.focus();
  });
  nameInput.value = ownerName;
  listContents(dialog.querySelector("ul"), form, getRecords());
  showUntilIdle(dialog);
  nameInput.focus();
}

function listContents(list, form, records) {
  const countDone = (taskRecords) => ({
    done: taskRecords.filter(({ done }) => done).length,
    all: taskRecords.length,
  });
  let lines = form.labs.flatMap(({ title }, index) => {
    if (records[index].every((record) => loadFormatModule().is_blank(record))) return [];
    return translate("{lab}: {done} of {all} done", { lab: title, ...countDone(records[index]) });
  });
  if (lines.length > MAX_LISTED_LABS)
    lines = [translate("{done} of {all} done", countDone(records.flat()))];
  const skills = Object.values(new Records("skills").readAll());
  const counts = { mastered: skills.filter(({ mastered }) => mastered).length, all: skills.length };
  if (skills.length > 0) lines.push(translate("Skills: {all} tried, {mastered} mastered", counts));
  if (lines.length === 0) lines.push(translate("You have not begun any task in this browser."));
  for (const line of lines) list.appendChild(document.createElement("li")).textContent = line;
}

function buildFileName(name) {
  const words = name.match(/[\p{L}\p{M}\p{N}]+/gu).join("-");
  return `hand-in-${[...words].slice(0, MAX_FILE_NAME_LENGTH).join("")}.txt`;
}
