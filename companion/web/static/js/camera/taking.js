// Asks before taking the camera from a game that is being refereed.

import { ApiError, post } from "../api.js";
import { confirmed } from "../notices.js";

/**
 * Posts to a route that needs the camera. Gives its reply, or null if the other game is left with the camera.
 * @param {string} route takes the camera with `?take`
 * @param {string} politely is tried first, and is refused while a game has the camera
 */
export async function takeCamera(route, politely = route) {
  try {
    return await post(politely);
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== "camera-taken") throw error;
    const explanation = `${error.message} That game is saved, but will not be refereed until it has the camera back.`;
    return (await confirmed("Take the camera?", explanation, "Take the camera")) ? post(`${route}?take`) : null;
  }
}
