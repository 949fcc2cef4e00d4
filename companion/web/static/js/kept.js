// Small values that outlive a page. A browser may be set to block site data, and then they are simply not kept.

/** @typedef {"sessionStorage" | "localStorage"} Lifetime as long as the tab, or for good */

/**
 * @param {Lifetime} lifetime
 * @param {string} key
 * @returns {any} null if nothing was kept
 */
export function kept(lifetime, key) {
  try {
    return JSON.parse(window[lifetime].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Lifetime} lifetime
 * @param {string} key
 * @param {unknown} value
 */
export function keep(lifetime, key, value) {
  try {
    window[lifetime].setItem(key, JSON.stringify(value));
  } catch {
    // Nothing depends on it.
  }
}
