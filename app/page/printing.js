// Prints the current lab, from the page's button or the browser's menu.
import { clearWorksheet, prepareWorksheet } from "../../widgets/browser/worksheet.js";

export function listenForPrinting(getCurrentLab) {
  // Jobs are queued, so that cleanup never runs before drawing has finished.
  const enqueue = (job) => {
    const lab = getCurrentLab();
    return lab?.figureManager.enqueue(() => job(lab));
  };
  let isFromButton = false; // the button asks for the tasks, even in Explore
  const prepare = () => enqueue((lab) => prepareWorksheet(lab, isFromButton));
  addEventListener("beforeprint", prepare);
  addEventListener("afterprint", () => {
    isFromButton = false;
    enqueue(clearWorksheet);
  });
  // No microtask runs inside `print()`, so the button draws first.
  document.querySelector("[data-command=print]").addEventListener("click", async () => {
    isFromButton = true;
    await prepare();
    print();
  });
}
