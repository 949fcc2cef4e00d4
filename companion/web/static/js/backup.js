// Restoring a backup.

import { byId, fill, h } from "./dom.js";

const button = /** @type {HTMLButtonElement} */ (byId("restore"));
const chooser = /** @type {HTMLInputElement} */ (byId("backup"));

/**
 * @param {string} tone a notice's class
 * @param {string} text
 * @param {...Node} more
 */
function tell(tone, text, ...more) {
  fill(byId("outcome"), h("p", { class: `notice ${tone}` }, text), more);
}

/** @param {File} file */
async function restore(file) {
  button.disabled = true;
  tell("", `Restoring ${file.name}…`);
  try {
    // Not through api.js, which gives up after 20 seconds: years of games take longer.
    const response = await fetch(`/api/restore?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file });
    /** @type {{ error: string, text: string[], games: { damaged: number[] }, damaged_profiles: string[] }} */
    const reply = await response.json();
    const home = h("div", { class: "row" }, h("a", { class: "button primary", href: "/" }, "See your games"));
    const isWhole = response.ok && !reply.games.damaged.length && !reply.damaged_profiles.length;
    if (response.ok) tell(isWhole ? "good" : "warning", reply.text.join(" "), home);
    else tell("danger", reply.error);
  } catch {
    tell("danger", `${file.name} could not be sent. Check that the companion is running; it is safe to try again.`);
  }
  button.disabled = false;
}

button.addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  const file = chooser.files?.[0];
  chooser.value = "";
  if (file) restore(file);
});
