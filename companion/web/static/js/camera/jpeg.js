// Turns a frame into the JPEG that the server takes, in the worker or, where a worker has no canvas, in the page.

const LONGEST_SIDE = 1280;
const TYPE = "image/jpeg";
const QUALITY = 0.85;

/** Safari has it only from 16.4. */
export const HAS_OFFSCREEN_CANVAS = typeof OffscreenCanvas !== "undefined";

/** @type {OffscreenCanvas | HTMLCanvasElement | undefined} */
let canvas;

/** @param {ImageBitmap} picture which is closed @returns {Promise<Blob | null>} */
export function jpeg(picture) {
  const drawn = (canvas ??= HAS_OFFSCREEN_CANVAS ? new OffscreenCanvas(1, 1) : document.createElement("canvas"));
  const scale = Math.min(LONGEST_SIDE / Math.max(picture.width, picture.height), 1);
  const [width, height] = [Math.round(picture.width * scale), Math.round(picture.height * scale)];
  if (drawn.width !== width || drawn.height !== height) Object.assign(drawn, { width, height });
  const context = /** @type {CanvasDrawImage} */ (drawn.getContext("2d", { alpha: false }));
  context.drawImage(picture, 0, 0, width, height);
  picture.close();
  if ("convertToBlob" in drawn) return drawn.convertToBlob({ type: TYPE, quality: QUALITY });
  return new Promise((resolve) => drawn.toBlob(resolve, TYPE, QUALITY));
}
