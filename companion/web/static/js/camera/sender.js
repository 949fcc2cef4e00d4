// A worker that sends frames to the server. A page's own timers and JPEG encoder nearly stop in a background tab.
//
// It asks the page for a frame only once the last one has been answered, so frames are dropped and never queued.

const IDLE_MS = 400; // between tries while the server has no use for the frames
const TIMEOUT_MS = 10_000;
const LONGEST_SIDE = 1280;
const QUALITY = 0.85;

/** @typedef {{ route: string, picture?: ImageBitmap, problem?: string }} Parcel */
/** @typedef {{ taken?: boolean, per_second?: number, advice?: string | null, error?: string }} Reply */

const canvas = new OffscreenCanvas(1, 1);
const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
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
    body: picture ? await jpeg(picture) : null,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  return response.json();
}

/** @param {ImageBitmap} picture */
function jpeg(picture) {
  const scale = Math.min(LONGEST_SIDE / Math.max(picture.width, picture.height), 1);
  const [width, height] = [Math.round(picture.width * scale), Math.round(picture.height * scale)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.drawImage(picture, 0, 0, width, height);
  picture.close();
  return canvas.convertToBlob({ type: "image/jpeg", quality: QUALITY });
}
