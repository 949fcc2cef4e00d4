// The two players, the faces that each has won, and whose turn it is.

import { byId, fill, h } from "../dom.js";
import { PLAYERS, swatch, token } from "./art.js";
import { FACES } from "./geometry.js";

/** `active` is the player to pick out, and `note` says why. */
export function showScore(names, won, active, note, toWin = 3) {
  const cards = PLAYERS.map((player) => {
    const faces = FACES.filter((face) => won[face] === player);
    const blanks = Array.from({ length: toWin - faces.length }, () => h("span", { class: "swatch" }));
    return h(
      "div",
      { class: `player ${player === active ? "active" : ""}`, "data-player": player },
      token(player),
      h("span", { class: "name" }, h("strong", {}, names[player]), " ", player === active && h("small", {}, note)),
      h("span", { class: "faces", role: "group", "aria-label": `${faces.length} won` }, faces.map(swatch), blanks),
    );
  });
  fill(byId("score"), cards);
}

export function showStanding(names, { won, player, result }, toWin = 3) {
  showScore(names, won, result ?? player, result ? "wins" : "to play", toWin);
}
