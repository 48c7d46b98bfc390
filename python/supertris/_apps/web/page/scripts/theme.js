// Light or dark: as the system says, until the button is pressed.

import { byId } from "./dom.js";
import { keepSetting } from "./settings.js";

export function offerThemes() {
  const button = byId("theme");
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const update = () => button.setAttribute("aria-pressed", String(isDark()));

  update();
  system.addEventListener("change", update);
  button.addEventListener("click", () => {
    dataset.theme = isDark() ? "light" : "dark";
    keepSetting("theme", dataset.theme);
    update();
  });
}
