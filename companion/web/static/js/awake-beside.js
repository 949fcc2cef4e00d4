// A wake lock ends when its tab is hidden. So while one tab needs the screen awake, whichever is in front holds one.

const NEEDED = "screen-awake";
const CHECK_MS = 2000;

/** @type {(() => void) | null} */
let release = null;

/** Tells this browser's other tabs. The browser ends it if this tab goes. @param {boolean} on */
export function needScreen(on) {
  release?.();
  const held = new Promise((resolve) => (release = () => resolve(null)));
  if (on) navigator.locks?.request(NEEDED, { mode: "shared" }, () => held);
}

/** Calls back now and then with whether any tab needs it. @param {(isNeeded: boolean) => void} callback */
export function watchScreenNeed(callback) {
  const check = async () => {
    const locks = await navigator.locks?.query().catch(() => null);
    callback(Boolean(locks?.held?.some(({ name }) => name === NEEDED)));
  };
  check();
  setInterval(check, CHECK_MS);
}
