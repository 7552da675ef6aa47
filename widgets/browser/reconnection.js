// Reopens the WebSocket to Panel's server after it drops, and shows the connection's status.
// Bokeh's own retries stop after five attempts, when the session token expires, or after any
// `beforeunload`, even a cancelled one. Reconnecting replaces every model and renders it again.

const MIN_RETRY_MS = 500;
const MAX_RETRY_MS = 8000;
const FETCH_TIMEOUT_MS = 30_000;
const NOTICE_MS = 4000;
const NOTICE_STYLE = `position: fixed; inset: auto 0 12px; z-index: 1000; box-sizing: border-box;
  width: fit-content; max-width: 92vw; margin: auto; padding: 8px 16px; border-radius: 8px;
  background: var(--ink, #1d2330); color: var(--paper, #fff);
  display: flex; gap: 12px; align-items: center`;

// Each lab class has its own copy of this module, so the state is global.
export const serverConnection = (window.regressionLabConnection ??= {
  isLost: false,
  links: new Set(), // the open `PythonLink`s
});

// `messages` has the translated texts `lost`, `restored` and `close`.
export function enableReconnection(messages) {
  if (serverConnection.notice) return;
  serverConnection.notice = document.createElement("div");
  serverConnection.notice.setAttribute("role", "status");
  document.body.append(serverConnection.notice);
  const { prototype } = window.Bokeh.require("client/connection").ClientConnection;
  const handleClose = prototype._on_close;
  prototype._on_close = function (...args) {
    handleClose.apply(this, args);
    if (!serverConnection.isLost && !this.closed_permanently) reconnect(this, messages);
  };
}

async function reconnect(connection, messages) {
  serverConnection.isLost = true;
  const url = connection.url.replace(/^ws/, "http").replace(/ws$/, "");
  let wasRefused = false;
  for (let delay = MIN_RETRY_MS; ; delay = Math.min(2 * delay, MAX_RETRY_MS)) {
    await new Promise((resolve) => setTimeout(resolve, delay));
    if (connection.socket?.readyState === WebSocket.OPEN) break; // Bokeh's retry succeeded
    showNotice("lost", messages); // after the first delay, so that closing the page shows none
    try {
      // The page has a new token, but also starts a new session: try the old token first.
      const text = await fetchText(wasRefused ? location.href : `${url}metadata`);
      if (wasRefused) connection.token = /"token":\s*"([^"]+)"/.exec(text)[1];
      wasRefused = true;
      await connection.connect();
      break;
    } catch {
      // The server is unreachable, or refused the token.
    }
  }
  serverConnection.isLost = false;
  for (const link of serverConnection.links) link.sendChanges();
  const notice = showNotice("restored", messages);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

async function fetchText(url) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), FETCH_TIMEOUT_MS);
  const response = await fetch(url, { cache: "no-store", signal: controller.signal });
  if (!response.ok) throw new Error(`${url} returned status ${response.status}`);
  return response.text();
}

function showNotice(status, messages) {
  const current = serverConnection.notice.firstElementChild;
  if (current?.dataset.connection === status) return current;
  const notice = Object.assign(document.createElement("p"), { textContent: messages[status] });
  notice.dataset.connection = status;
  notice.style.cssText = NOTICE_STYLE;
  // The server may never return, and on a phone the notice covers controls.
  const button = Object.assign(document.createElement("button"), { textContent: messages.close });
  button.style.cssText = "flex: none; background: none; color: inherit";
  button.addEventListener("click", () => (notice.style.display = "none"));
  notice.append(button);
  serverConnection.notice.replaceChildren(notice);
  return notice;
}
