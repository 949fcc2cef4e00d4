// Nobody touches the computer during a refereed game, so its screen must be kept from going to sleep.

import { needScreen, watchScreenNeed } from "../awake-beside.js";
import { onFirstTap } from "../first-tap.js";

let wanted = false;
let wantedBeside = false;
let lock = null; // a promise of one

export function keepAwake(on) {
  if (on === wanted) return;
  wanted = on;
  needScreen(on);
  renew();
}

function renew() {
  lock?.then((held) => held?.release());
  // A browser may refuse, as on a low battery; the game goes on all the same.
  lock = (wanted || wantedBeside) && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => null) : null;
}

// The browser lets go of the lock whenever the tab is hidden.
document.addEventListener("visibilitychange", renew);
onFirstTap(renew);
watchScreenNeed((isNeeded) => {
  if (isNeeded === wantedBeside) return;
  wantedBeside = isNeeded;
  if (!wanted) renew();
});
