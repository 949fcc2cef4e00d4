// Asks before taking the camera from a game that is being refereed.

import { ApiError, post } from "../api.js";
import { h } from "../dom.js";
import { closeButton, openDialog } from "../notices.js";

/**
 * Posts to a route that needs the camera. Gives its reply, or null if the other game is left with the camera.
 * @param {string} route takes the camera with `?take`
 * @param {{ politely?: string, chooseAnother?: () => unknown }} options `politely` is tried first, and is refused while
 *   a game has the camera
 */
export async function takeCamera(route, { politely = route, chooseAnother } = {}) {
  try {
    return await post(politely);
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== "camera-taken") throw error;
    const answer = await ask(error.message, Boolean(chooseAnother));
    if (answer === "another") chooseAnother?.();
    return answer === "take" ? post(`${route}?take`) : null;
  }
}

/** @param {string} objection @param {boolean} mayUseAnother @returns {Promise<string>} */
function ask(objection, mayUseAnother) {
  /** @param {string} answer @param {string} look @param {string} label */
  const button = (answer, look, label) => h("button", { class: `button ${look}`, onclick: () => dialog.close(answer) }, label);
  const dialog = openDialog("The camera is in use", [
    h("p", {}, `${objection} If you take it, that game is saved, but is not refereed until it has a camera again.`),
    h(
      "div",
      { class: "row end" },
      closeButton("Cancel"),
      button("take", "danger", "Take the camera"),
      mayUseAnother && button("another", "primary", "Use another, or a phone"),
    ),
  ]);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));
}
