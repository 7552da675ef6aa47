// Dialogs that hold a student's name or answers exist only while they are open.

const IDLE_MS = 120_000; // closes a dialog before the computer's next user sees it

export function createDialog(name) {
  const { content } = document.getElementById("dialogs");
  const dialog = document.importNode(content.querySelector(`[data-dialog=${name}]`), true);
  dialog.classList.add("student-form");
  // Otherwise the open lab would load the text as a table.
  for (const type of ["paste", "drop"])
    dialog.addEventListener(type, (event) => event.stopPropagation());
  dialog.addEventListener("drop", (event) => event.preventDefault());
  dialog.addEventListener("close", () => dialog.remove());
  return dialog;
}

export function showDialog(dialog) {
  document.body.append(dialog);
  dialog.showModal();
}

// Show `dialog` until `close`, `pagehide` or IDLE_MS without input. System sleep counts as idle.
export function showUntilIdle(dialog) {
  let lastUse = Date.now();
  const closeDialog = () => dialog.close();
  const idleTimer = setInterval(() => Date.now() - lastUse > IDLE_MS && closeDialog(), 1000);
  for (const type of ["input", "keydown", "pointerdown"]) {
    dialog.addEventListener(type, () => (lastUse = Date.now()));
  }
  addEventListener("pagehide", closeDialog);
  dialog.addEventListener("close", () => {
    clearInterval(idleTimer);
    removeEventListener("pagehide", closeDialog);
  });
  showDialog(dialog);
}

// Handle clicks on the buttons in `root` with `handlers`, by `data-command`.
export function listenForCommands(root, handlers) {
  root.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-command]");
    handlers[button?.dataset.command]?.(button);
  });
}
