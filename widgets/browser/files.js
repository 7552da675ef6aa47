// File and clipboard access. Nothing here uses the network.
import { translate } from "./i18n.js";

const MIME_TYPES = {
  csv: "text/csv;charset=utf-8",
  ipynb: "application/x-ipynb+json",
  png: "image/png",
  txt: "text/plain;charset=utf-8",
};

// Start a download. A page is never told of a blocked one, so return a warning if that is possible
// here, and otherwise "".
export function saveFile(name, content) {
  const link = document.createElement("a");
  const type = MIME_TYPES[name.split(".").pop()];
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  const isSandboxed = window.origin === "null" && location.protocol !== "file:";
  if (isSandboxed || window.top !== window)
    return translate(
      "This site may block downloads. If no file came, open the lab in its own tab.",
    );
  return isSecureContext
    ? ""
    : translate("The browser may block {file}. If so, choose Keep in its list of downloads.", {
        file: name,
      });
}

// Return true on success. `container` must not be inert, as all outside a modal dialog is.
export async function copyText(text, container = document.body) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelection(text, container);
  }
}

// Plain HTTP has no `navigator.clipboard`, and a frame may forbid it. `execCommand` works in both.
function copyBySelection(text, container) {
  const { activeElement } = container.getRootNode();
  const textArea = Object.assign(document.createElement("textarea"), {
    value: text,
    readOnly: true,
  });
  textArea.style.cssText = "position: fixed; top: 0; opacity: 0";
  container.append(textArea);
  textArea.focus();
  textArea.select();
  const isCopied = document.execCommand("copy");
  textArea.remove();
  activeElement?.focus();
  return isCopied;
}

// Send a `load` event for each opened, dropped or pasted table. Return a reread function.
export function listenForTables(root, send) {
  const picker = root.querySelector("input[type=file]");
  if (!picker) return null;
  const files = new Map();
  let pendingReload = null; // a file opened before a page reload, which must be picked again
  const loadFile = ({ file, encoding }) => {
    const reader = new FileReader();
    const { name } = files.get(file);
    reader.onloadend = () =>
      send({ kind: "load", name, value: reader.result ?? "", file, encoding });
    reader.readAsText(files.get(file), encoding || "utf-8"); // a byte-order mark overrides it
  };
  const openFile = (pickedFile, encoding = "") => {
    if (
      !pickedFile ||
      send({ kind: "offer", name: pickedFile.name, value: pickedFile.size }).rejection
    )
      return;
    const file = `${pickedFile.name}/${pickedFile.size}/${pickedFile.lastModified}`;
    files.set(file, pickedFile);
    loadFile({ file, encoding });
  };
  picker.addEventListener("change", () => {
    openFile(picker.files[0], pendingReload?.encoding);
    picker.value = "";
  });
  picker.addEventListener("click", () => (pendingReload = null));
  // An exported page accepts a drop or a paste anywhere; a notebook only inside the lab.
  const dropTarget = root.getRootNode() === document ? document : root;
  const listenWhileConnected = (type, listener) =>
    dropTarget.addEventListener(type, (event) => root.isConnected && listener(event));
  listenWhileConnected("dragover", (event) => event.preventDefault());
  listenWhileConnected("drop", (event) => {
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });
  listenWhileConnected("paste", (event) => {
    if (event.target.matches?.("[type=text], [data-answer]")) return;
    event.preventDefault();
    event.target.closest?.("dialog")?.close();
    send({ kind: "load", name: "", value: event.clipboardData.getData("text/plain") });
  });
  return (request) => {
    if (files.has(request.file)) return loadFile(request);
    picker.click();
    pendingReload = request;
  };
}
