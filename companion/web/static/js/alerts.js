// News of the companion itself, and not of a game: it has stopped, it is back, or phones are shut out.

const target = new EventTarget();

/** Has the page's voice say it, if the page has one. @param {string} text */
export const sayAlert = (text) => target.dispatchEvent(new CustomEvent("alert", { detail: text }));

/** @param {(text: string) => void} callback */
export const onAlert = (callback) =>
  target.addEventListener("alert", (event) => callback(/** @type {CustomEvent<string>} */ (event).detail));

/** @param {{ result: string | null }} snapshot the first, or the first after a break */
export const sayConnected = (snapshot) => target.dispatchEvent(new CustomEvent("connected", { detail: snapshot }));

/** @param {(snapshot: { result: string | null }) => void} callback */
export const onConnected = (callback) =>
  target.addEventListener("connected", (event) => callback(/** @type {CustomEvent} */ (event).detail));

/** The game has been deleted, or this device is no longer let in. */
export const sayGone = () => target.dispatchEvent(new Event("gone"));

/** @param {() => void} callback */
export const onGone = (callback) => target.addEventListener("gone", callback);
