// The header's profile button, and the dialog that continues, switches or removes a profile.
import { translate } from "../../widgets/browser/i18n.js";
import { assignIfChanged } from "../../widgets/browser/patch.js";
import { getCurrentProfile, listProfiles, Profile } from "../../widgets/browser/profiles.js";
import { store } from "../../widgets/browser/storage.js";
import { createDialog, listenForCommands, showDialog } from "./dialogs.js";

const CHECK_INTERVAL_MS = 60_000;
const NOTICE_MS = 20_000;

const formatName = ({ details }) => details.name || translate("No name");
const formatLastUse = ({ details }) =>
  new Date(details.lastUse).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });

function showProfileName() {
  const button = document.querySelector("[data-profile]");
  const profile = getCurrentProfile();
  assignIfChanged(button.lastElementChild, "textContent", formatName(profile));
  button.classList.toggle("unnamed", !profile.details.name);
}

// Call `onCheck` whenever the current profile, or the need to confirm it, may have changed.
export function watchProfile(onCheck) {
  function handleInput() {
    const profile = getCurrentProfile();
    if (!profile.needsConfirmation) profile.recordActivity();
    onCheck();
  }
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, handleInput, true);
  document.addEventListener("close", onCheck, true);
  store.addEventListener("change", onCheck);
  for (const type of ["change", "status"]) store.addEventListener(type, showProfileName);
  showProfileName();
  setInterval(onCheck, CHECK_INTERVAL_MS);
  handleInput();
}

export function switchProfile(profile) {
  const previous = getCurrentProfile();
  if (previous.id !== profile.id && previous.isEmpty) previous.remove();
  profile.activate();
  store.notifyChange();
}

// Show `message` for NOTICE_MS, with an Undo button if there is an `onUndo`.
export function showNotice(message, onUndo) {
  document.querySelector(".profile-notice")?.remove();
  const { content } = document.getElementById("dialogs");
  const notice = document.importNode(content.querySelector(".profile-notice"), true);
  const removeNotice = () => notice.remove();
  document.body.append(notice);
  notice.firstElementChild.textContent = message;
  notice.querySelector("[data-command=undo-removal]").hidden = !onUndo;
  listenForCommands(notice, {
    dismiss: removeNotice,
    "undo-removal"() {
      removeNotice();
      onUndo();
    },
  });
  setTimeout(removeNotice, NOTICE_MS);
  document.addEventListener("visibilitychange", removeNotice, { once: true });
}

function removeProfile(profile) {
  const undoRemoval = profile.remove();
  switchProfile(new Profile());
  showNotice(translate("Your work is removed. Files that you downloaded are still here."), () => {
    undoRemoval();
    switchProfile(profile);
  });
}

function describeOwner(profile) {
  const { name } = profile.details;
  const values = { name, time: formatLastUse(profile) };
  return name
    ? translate(
        "This is the work of {name}, last used on {time}. If that is not you, choose New student.",
        values,
      )
    : translate(
        "This work has no name. It was last used on {time}. If it is not yours, choose New student.",
        values,
      );
}

function buildProfileButton(profile) {
  const button = document.createElement("button");
  button.appendChild(document.createElement("bdi")).textContent = formatName(profile);
  button.appendChild(document.createElement("small")).textContent = formatLastUse(profile);
  button.addEventListener("click", () => switchProfile(profile));
  return button;
}

// If `isRequired`, only a choice closes the dialog. A switch closes it through the navigation.
export function openProfileDialog(isRequired) {
  const profile = getCurrentProfile();
  const dialog = createDialog("profile");
  const nameInput = dialog.querySelector("input");
  dialog.querySelector(isRequired ? "label" : ".owner").remove();
  if (isRequired) {
    dialog.querySelector("[data-command=close]").remove();
    dialog.querySelector(".owner").textContent = describeOwner(profile);
    dialog.addEventListener("cancel", (event) => event.preventDefault());
  }
  nameInput.value = profile.details.name;
  nameInput.addEventListener("input", () => profile.update({ name: nameInput.value.trim() }));
  nameInput.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    dialog.close();
  });
  const others = listProfiles().filter((other) => other.id !== profile.id && !other.isEmpty);
  const list = dialog.querySelector(".other-profiles");
  list.hidden = others.length === 0;
  list.append(...others.map(buildProfileButton));
  listenForCommands(dialog, {
    continue() {
      dialog.close();
      switchProfile(profile);
    },
    "new-student": () => switchProfile(new Profile()),
    "remove-work": () => removeProfile(profile),
  });
  showDialog(dialog);
}
