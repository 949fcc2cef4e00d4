// Stands in for api.js in a game that was saved as one file, and answers from the game inside it.

/** @type {{ game: object, pictures: Record<string, string> }} */
const saved = JSON.parse(document.getElementById("saved")?.textContent ?? "");

export class ApiError extends Error {}

export const isSaved = true;
export const seated = (/** @type {string} */ path) => path;
export const get = () => Promise.resolve(saved.game);
export const post = () => Promise.reject(new ApiError("A saved game cannot be changed."));

/** @param {string} _ the game's path @param {number} revision */
export const pictureOf = (_, revision) => saved.pictures[revision];
