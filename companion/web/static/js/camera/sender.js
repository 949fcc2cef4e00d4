// A worker that sends frames to the server. A page's own timers and JPEG encoder nearly stop in a background tab.
//
// It asks the page for a frame only once the last one has been answered, so frames are dropped and never queued.

import { jpeg } from "./jpeg.js";

const IDLE_MS = 400; // between tries while the server has no use for the frames
const TIMEOUT_MS = 10_000;

/** @typedef {{ route: string, picture?: ImageBitmap | Blob | null, problem?: string }} Parcel */
/**
 * @typedef {object} Reply
 * @property {boolean} [taken]
 * @property {number} [per_second]
 * @property {string | null} [advice]
 * @property {boolean} [is_over]
 * @property {{ id: number, join: string }} [next] the game that a phone is to film now
 * @property {string} [code] of a refusal
 * @property {string} [error]
 */

let due = 0;

addEventListener("message", async (/** @type {MessageEvent<Parcel>} */ { data }) => {
  /** @type {Reply} */
  const reply = await send(data).catch(() => ({ error: "The companion cannot be reached." }));
  const now = performance.now();
  due = reply.taken && reply.per_second ? Math.max(due + 1000 / reply.per_second, now) : now + IDLE_MS;
  setTimeout(() => postMessage(reply), due - now);
});

/** @param {Parcel} parcel @returns {Promise<Reply>} */
async function send({ route, picture, problem }) {
  const response = await fetch(problem ? `${route}&problem=${problem}` : route, {
    method: "POST",
    body: picture instanceof ImageBitmap ? await jpeg(picture) : picture,
    signal: AbortSignal.timeout?.(TIMEOUT_MS),
  });
  return response.json();
}
