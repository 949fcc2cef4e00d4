// The real colours of the cube on this page. A face's letter names its place, whatever colour is there.

/** @type {Readonly<Record<string, string>>} */
const USUAL = { W: "white", R: "red", G: "green", Y: "yellow", O: "orange", B: "blue" };

/** @type {Record<string, string>} */
export const NAMES = { ...USUAL, "?": "not seen" };

/** Holds for all that is drawn from now on. @param {Record<string, string> | null} [scheme] */
export function setScheme(scheme) {
  Object.assign(NAMES, USUAL, scheme);
}

/**
 * What is printed on a sticker for those who cannot tell its colour: the initial, or two letters if that is taken.
 * @param {string} place
 */
export function initialOf(place) {
  if (!(place in USUAL)) return place;
  const name = NAMES[place];
  const isUsual = Object.values(USUAL).includes(name);
  const isShared = Object.keys(USUAL).some((other) => other !== place && NAMES[other][0] === name[0]);
  return name[0].toUpperCase() + (isShared && !isUsual ? name[1] : "");
}
