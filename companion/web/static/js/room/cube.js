// A cube game as the room sees it.

import { PLAYERS, swatch, token } from "../cube/art.js";
import { NAMES, setScheme } from "../cube/scheme.js";
import { setStickers } from "../cube/stickers.js";
import { h } from "../dom.js";

/** @import { Status, View } from "../cube/types.js" */

/** @param {{ view: View, live: Status | null }} snapshot @returns {import("./page.js").Large} */
export function cubeInLarge({ view, live }) {
  const { names, position } = view;
  setScheme(view.scheme);
  setStickers(view.stickers);
  const players = PLAYERS.map((player) => {
    const faces = Object.keys(position.won).filter((face) => position.won[face] === player);
    return h(
      "div",
      { class: `contender ${player === (position.result ?? position.player) ? "active" : ""}` },
      h("p", { class: "name" }, token(player), " ", names[player]),
      h("p", { class: "tally" }, h("b", {}, faces.length), faces.map(swatch)),
    );
  });
  return { players, ...news(view, live) };
}

/** @param {View} view @param {Status | null} live */
function news({ names, position, log }, live) {
  if (position.result) return { tone: "good", headline: h("h1", {}, position.text) };
  if (live?.phase === "fault") {
    const fault = log.findLast((row) => row.type === "fault")?.text ?? "The cube is not right.";
    return { tone: "danger", headline: [h("h1", {}, fault), h("p", {}, live.text)] };
  }
  if (live && ["lost", "blind", "asking", "undoing"].includes(live.phase))
    return { tone: "warning", headline: h("h1", {}, live.text) };
  const face = position.must_play;
  const where = h("div", { class: "required", "data-colour": face && NAMES[face] }, face ? NAMES[face] : "any face");
  return { headline: [h("h1", {}, `${names[position.player]} plays on`), where] };
}
