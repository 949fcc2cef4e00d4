// At the end of a game: two taps pick the next players, who get this table's rules, cube and camera.

import { get, post } from "../api.js";
import { byId, fill, h } from "../dom.js";
import { closeButton, openDialog } from "../notices.js";
import { token } from "./art.js";

const MOST_NAMES = 12;

/** Without `players` it is a rematch. @param {number} id @param {string[]} [players] */
export async function startNextGame(id, players) {
  location.assign(`/cube/${(await post(`/api/games/${id}/rematch`, { players })).id}`);
}

/** @param {number} id of the game that is over */
export async function offerNextPlayers(id) {
  const panel = /** @type {HTMLElement} */ (byId("next-players"));
  /** @type {string[]} */
  const names = (await get("/api/players")).names.slice(0, MOST_NAMES);
  const heading = h("h2", { class: "eyebrow", "aria-live": "polite" });
  const chips = h("div", { class: "row" });
  let first = "";

  /** @param {string} name */
  function pick(name) {
    if (first && name.toLowerCase() !== first.toLowerCase()) return startNextGame(id, [first, name]);
    first = first ? "" : name;
    if (!names.includes(name)) names.push(name);
    draw();
    /** @type {HTMLElement} */ (chips.children[names.indexOf(name)]).focus();
  }

  function draw() {
    heading.textContent = first ? `Next game: who plays ${first}?` : "Next game: who starts?";
    const chip = (/** @type {string} */ name) =>
      h(
        "button",
        { class: "button", "data-steady": !first, "aria-pressed": `${name === first}`, onclick: () => pick(name) },
        name === first && token("X"),
        name,
      );
    fill(chips, names.map(chip), h("button", { class: "button quiet", onclick: () => askName(pick) }, "Someone new"));
  }

  draw();
  fill(panel, heading, chips);
}

/** @param {(name: string) => unknown} onName */
function askName(onName) {
  const field = h("input", { maxlength: 40, required: true, autocomplete: "off", autofocus: true });
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    dialog.close();
    if (field.value.trim()) onName(field.value.trim());
  }
  const buttons = h("div", { class: "row end" }, closeButton("Cancel"), h("button", { class: "button primary" }, "Add"));
  const form = h("form", { class: "stack", onsubmit: submit }, h("label", { class: "field" }, "Name", field), buttons);
  const dialog = openDialog("Someone new", form);
}
