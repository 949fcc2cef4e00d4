// The view for the room: it follows one game, and goes on to the next by itself.

import { get } from "../api.js";
import { keepAwake } from "../cube/awake.js";
import { byId, fill } from "../dom.js";
import { follow } from "../follow.js";
import { gamePath } from "../live-game.js";
import { boardInLarge } from "./board.js";
import { cubeInLarge } from "./cube.js";

/** @typedef {{ players: Node[], headline: unknown, tone?: string }} Large what the room is shown of a game */

const LOOK_MS = 2000;

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (byId(id));
let isOver = false;

follow(gamePath, (/** @type {any} */ snapshot) => {
  const { players, headline, tone = "" } = (snapshot.game === "cube" ? cubeInLarge : boardInLarge)(snapshot);
  fill(element("players"), players);
  fill(element("headline"), headline).dataset.tone = tone;
  isOver = Boolean(snapshot.result);
});

async function lookForTheNext() {
  const next = isOver && (await get(`${gamePath}/next`).catch(() => null));
  if (next?.url) location.replace(next.url);
  else setTimeout(lookForTheNext, LOOK_MS);
}

keepAwake(true);
lookForTheNext();
