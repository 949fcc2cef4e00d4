// Buttons, on any page, that start the demo (`data-demo`) or a lesson (`data-lesson` with its mode, or `data-board-lesson`).

import { post } from "./api.js";
import { guardTaps } from "./taps.js";

/** @param {string} selector @param {(button: HTMLElement) => Promise<{ id: number, game: string }>} start */
function startWith(selector, start) {
  for (const button of /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll(selector))) {
    button.addEventListener("click", async () => {
      button.disabled = true;
      const game = await start(button).finally(() => (button.disabled = false));
      location.assign(`/${game.game}/${game.id}`);
    });
  }
}

guardTaps();
startWith("[data-demo]", () => post("/api/cube/demo"));
startWith("[data-lesson]", (button) => post("/api/cube/lesson", { mode: button.dataset.lesson }));
startWith("[data-board-lesson]", () => post("/api/board/lesson"));
