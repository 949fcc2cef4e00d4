// Safari lets a page speak, or keep the screen awake, only once it has done so during a tap or a key press.

const GESTURES = ["click", "keydown"];

/** Calls back once, inside the first such gesture. @param {() => void} callback */
export function onFirstTap(callback) {
  const done = new AbortController();
  const listener = (/** @type {Event} */ event) => {
    // Keys such as Escape and Shift unlock nothing.
    if (!event.isTrusted || navigator.userActivation?.isActive === false) return;
    done.abort();
    callback();
  };
  for (const gesture of GESTURES) addEventListener(gesture, listener, { capture: true, signal: done.signal });
}
