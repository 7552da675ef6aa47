// A page's markup is stored as text, and parsed when the page is opened.
window.parsePage = (key) => {
  const container = document.createElement("div");
  container.innerHTML = document.getElementById(`page-${key}`).text;
  return container.firstElementChild;
};

// Scripts are stored as text too, and run when a `consumer` listed in `data-for` needs them.
window.runScriptsFor = (consumer) => {
  for (const source of document.querySelectorAll(`script[data-for~=${consumer}]`)) {
    source.replaceWith(Object.assign(document.createElement("script"), { text: source.text }));
  }
};

// If a page accesses storage before Chromium has registered the navigation, it gets an empty one
// and its writes are lost. Any reply from the browser process arrives after that registration.
const storageReady = Promise.allSettled([
  navigator.permissions?.query({ name: "clipboard-write" }),
]);

// Show the page `key` if the address names it, and run the large scripts only after it is painted.
window.paintIfNamed = (key) => {
  const html = document.documentElement;
  const hasStored = (lab) => {
    try {
      const names = [...Object.keys(localStorage), ...Object.keys(sessionStorage)];
      return names.some((name) => name.includes(`/${html.dataset.edition}/${lab}/`));
    } catch {
      return false;
    }
  };
  const [requestedKey, query = ""] = location.hash.slice(1).split("?");
  if (document.querySelector("main") || (key !== requestedKey && key !== "home")) return;
  const page = window.parsePage(key);
  const params = new URLSearchParams(query);
  html.classList.toggle("projector", params.get("projector") === "1");
  params.delete("projector");
  // The prerendered content is the first task's. The address or saved progress may select another.
  const lab = page.dataset.lab ? page : null;
  const hasNoParams = String(params) === "";
  lab?.classList.toggle("guided", hasNoParams || params.has("task"));
  if (!hasNoParams) for (const slot of page.querySelectorAll("[data-slot]")) slot.replaceChildren();
  html.classList.toggle("resuming", params.has("task"));
  const storageChecked = storageReady.then(() => {
    if (hasNoParams && hasStored(key)) html.classList.add("resuming");
  });
  html.classList.add("starting");
  document.body.prepend(document.getElementById("shell").content);
  document.querySelector("main").append(page);

  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const painted = new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 250); // a tab in the background never paints
  });
  Promise.all([parsed, painted, storageChecked]).then(() => window.runScriptsFor("start"));
};
