// The form for a game's title, place and note.

import { post } from "./api.js";
import { byId } from "./dom.js";
import { gamePath } from "./live-game.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("details"));
const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
const problem = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));

byId("edit-details")?.addEventListener("click", () => dialog.showModal());
byId("keep-details")?.addEventListener("click", () => dialog.close());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  post(`${gamePath}/details`, Object.fromEntries(new FormData(form))).then(
    () => location.reload(),
    (/** @type {Error} */ error) => Object.assign(problem, { textContent: error.message, hidden: false }),
  );
});
