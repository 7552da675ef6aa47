// The home page's progress bars, and its link to the next unfinished lesson.
import { translate } from "../../widgets/browser/i18n.js";
import { Records } from "../../widgets/browser/profiles.js";
import { showMasteryCount } from "./practice.js";

export function showProgress(home, edition) {
  showMasteryCount(home);
  const labs = [...home.querySelectorAll("[data-tasks]")].map((card) => {
    const key = card.dataset.opensLab;
    const records = new Records(`${edition}/${key}`);
    const doneFlags = JSON.parse(card.dataset.tasks).map(
      (name) => records.read(name).done === true,
    );
    return { card, key, done: doneFlags.filter(Boolean).length, all: doneFlags.length };
  });
  for (const { card, done, all } of labs) {
    card.querySelector(".progress").textContent = translate("{done} of {all} done", { done, all });
    card.style.setProperty("--done", `${(100 * done) / all}%`);
  }
  const unfinished = labs.filter(({ done, all }) => done < all);
  const next = unfinished.find(({ done }) => done > 0) ?? unfinished[0];
  const link = home.querySelector(".onward");
  link.hidden = !next;
  if (!next) return;
  const values = { question: next.card.querySelector(".lab-question").lastChild.data };
  const hasStarted = labs.some(({ done }) => done > 0);
  link.textContent = hasStarted
    ? translate("Go on: {question}", values)
    : translate("Start: {question}", values);
  link.dataset.opensLesson = next.key;
}
