// The camera of the set-up page, and its check: the players twist their cube, and the drawn one follows.

import { get } from "../api.js";
import { setScheme } from "../cube/scheme.js";
import { Solid } from "../cube/solid.js";
import { byId, fill, h } from "../dom.js";
import { CameraPanel } from "./panel.js";
import { takeCamera } from "./taking.js";

/**
 * @typedef {object} Check as live/setup_check.py describes it
 * @property {"finding" | "twisting" | "done"} stage
 * @property {string} text
 * @property {boolean} passed
 * @property {number} progress
 * @property {string[]} advice
 * @property {string | null} colours
 * @property {Record<string, string>} scheme
 * @property {object | null} twist the one that led to `colours`
 * @property {[string, string] | null} holding
 */

const ROUTE = "/api/camera/check";
const POLL_MS = 150;
const UNMARKED = ".".repeat(54);
const UNSEEN = "?".repeat(54);

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (byId(id));

export class CameraSetup {
  #panel = new CameraPanel({ wake: true });
  #solid = new Solid(element("check-cube"));
  /** @type {Check | null} */
  #shown = null;
  #on = false;

  constructor() {
    element("check").addEventListener("click", () => this.#check());
  }

  /** @param {boolean} on */
  set on(on) {
    this.#on = this.#panel.on = on;
  }

  async #check() {
    const button = element("check");
    /** @type {Check | null} */
    let check = await takeCamera(ROUTE);
    if (!check) return;
    button.toggleAttribute("disabled", true);
    element("check-cube").hidden = element("check-progress").hidden = false;
    element("check-about").hidden = true;
    try {
      this.#show(check);
      while (this.#on && check.stage !== "done") {
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        check = /** @type {Check} */ (await get(ROUTE));
        this.#show(check);
      }
    } finally {
      Object.assign(button, { disabled: false, textContent: "Check again" });
      element("check-progress").hidden = true;
    }
  }

  /** @param {Check} check */
  #show(check) {
    const [before, { colours, twist, holding, text, advice }] = [this.#shown, check];
    this.#shown = check;
    element("check-progress").setAttribute("value", `${check.progress}`);
    if (!before || colours !== before.colours) {
      setScheme(check.scheme);
      const scene = { colours: colours ?? UNSEEN, marks: UNMARKED };
      if (twist && before?.colours) this.#solid.twist(twist, scene);
      else this.#solid.show(scene);
    }
    if (holding && `${holding}` !== `${before?.holding}`) this.#solid.hold(...holding);
    if (text === before?.text && `${advice}` === `${before.advice}`) return;
    fill(
      element("check-findings"),
      h("p", { class: `notice ${check.passed ? "good" : ""}` }, text),
      advice.map((sentence) => h("p", { class: "notice warning" }, sentence)),
    );
  }
}
