// JavaScript messages use the same translation catalogue as Python messages.
import { loadWidgetModule } from "./modules.js";

export const translate = (message, values = null) =>
  loadWidgetModule("i18n").translate(message, values);
