// The whole site under Panel's server: links one lab to Python, once the shell has started it.
import { PythonLink } from "../../widgets/browser/python_link.js";
import { enableReconnection, serverConnection } from "../../widgets/browser/reconnection.js";

// By lab key. Panel may evaluate this module again for each view.
const observers = (serverConnection.observers ??= new Map());

export function render({ model }) {
  const { lab_key: key } = model;
  enableReconnection(JSON.parse(model.connection_messages));
  observers.get(key)?.disconnect(); // it refers to the model from before a reconnection
  const link = [...serverConnection.links].find(({ lab }) => lab.plan.key === key);
  if (link) return link.attach(model, { settings: link.lab.getInitialSettings() });

  const html = document.documentElement;
  const observer = new MutationObserver(linkIfStarted);
  function linkIfStarted() {
    const lab = document.querySelector("main [data-lab]")?.binding;
    if (html.dataset.ready !== key || !lab) return;
    observer.disconnect();
    lab.link = new PythonLink(lab, model, { settings: lab.getInitialSettings() }, true);
  }
  observers.set(key, observer);
  observer.observe(html, { attributeFilter: ["data-ready"] });
  linkIfStarted();
}
