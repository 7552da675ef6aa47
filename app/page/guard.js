// Reports why the page cannot start. It runs first, and is ES3 so that any browser can parse it.
(function () {
  var html = document.documentElement;
  var script = document.getElementById("guard");
  var parsed = false;
  var failed = false;
  var notice = null;
  html.className += " scripted";

  function isTooOld() {
    // The newest features that the page needs: MathML from Chrome 109, the others from Safari 15.4.
    var units = window.CSS && CSS.supports && CSS.supports("height", "1svh");
    return !(units && window.MathMLElement && window.HTMLDialogElement);
  }

  function showNotice(reason) {
    notice = document.createElement("p");
    notice.id = "trouble";
    notice.setAttribute("role", "alert");
    notice.style.cssText = "max-width:36em;margin:3em auto;padding:0 1em;font-size:1.1em";
    notice.appendChild(document.createTextNode(script.getAttribute("data-" + reason)));
    document.body.insertBefore(notice, document.getElementsByTagName("main")[0] || null);
  }

  // The error may come from a browser extension, so the notice is removed if a page does start.
  function reportFailure() {
    if (!parsed || notice || html.hasAttribute("data-ready")) return;
    showNotice("failed");
    html.classList.add("failed");
    new MutationObserver(function (changes, observer) {
      if (!html.hasAttribute("data-ready")) return;
      observer.disconnect();
      html.classList.remove("failed");
      notice.remove();
      notice = null;
    }).observe(html, { attributeFilter: ["data-ready"] });
  }

  function onError(event) {
    if (event.type === "error" && !event.error) return; // a warning, as from ResizeObserver
    failed = true;
    reportFailure();
  }

  function onParsed() {
    parsed = true;
    var reason = isTooOld() ? "old" : document.getElementById("end-of-file") ? "" : "cut-off";
    if (reason) {
      document.body.innerHTML = ""; // also removes the large scripts before they run
      showNotice(reason);
    } else if (failed) {
      reportFailure();
    }
  }

  if (window.addEventListener) {
    window.addEventListener("error", onError, false);
    window.addEventListener("unhandledrejection", onError, false);
    document.addEventListener("DOMContentLoaded", onParsed, false);
  } else {
    window.onload = onParsed;
  }
})();
