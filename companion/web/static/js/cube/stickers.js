// The players' own stickers, as the referee cut them from the picture.

import { svg } from "../dom.js";

/** @type {Record<string, string>} */
let pictures = {};

/** Holds for all that is drawn from now on. @param {Record<string, string>} [stickers] WebP in base64, by player */
export function setStickers(stickers = {}) {
  pictures = stickers;
}

/** About the origin, and a little larger than a printed marker of radius 1. @param {string} player */
export function ownSticker(player) {
  if (!pictures[player]) return null;
  const href = `data:image/webp;base64,${pictures[player]}`;
  return svg("image", { class: "cutout", href, x: -1.2, y: -1.2, width: 2.4, height: 2.4 });
}
