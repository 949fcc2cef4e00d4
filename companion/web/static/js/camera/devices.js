// The cameras that this browser can open, and the one that was chosen last.

const KEY = "camera";
const PICTURE = { width: { ideal: 1280 }, height: { ideal: 720 } };

/** @typedef {{ id: string, name: string }} Device */
/** @typedef {"asking" | "refused" | "in-use" | "none" | "unplugged" | "paused" | "unsupported"} Problem */

/** @type {Record<string, Problem>} */
const PROBLEMS = {
  NotAllowedError: "refused",
  SecurityError: "refused",
  NotReadableError: "in-use",
  AbortError: "in-use",
  NotFoundError: "none",
  OverconstrainedError: "none",
};

/** The server has advice for each problem, in live/browser_feed.py. @param {unknown} error */
export const problemOf = (error) => PROBLEMS[/** @type {Error} */ (error).name] ?? "unsupported";

/** A browser names its cameras only once the page has been allowed one. @returns {Promise<Device[]>} */
export async function listDevices() {
  const all = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
  const named = all.filter(({ kind, label }) => kind === "videoinput" && label);
  return named.map(({ deviceId, label }) => ({ id: deviceId, name: label }));
}

/** @returns {Device | null} */
export const rememberedDevice = () => JSON.parse(localStorage.getItem(KEY) ?? "null");

/** @param {Device} device */
export const rememberDevice = (device) => localStorage.setItem(KEY, JSON.stringify(device));

/** Calls back when another tab chooses a camera. @param {() => void} callback */
export const onDeviceChosen = (callback) => addEventListener("storage", ({ key }) => key === KEY && callback());

/** Opens that camera and no other. Its id may have changed, so its name is tried too. @param {Device} device */
export async function openDevice({ id, name }) {
  const listed = await listDevices();
  const found = listed.find((each) => each.id === id) ?? listed.find((each) => each.name === name);
  return navigator.mediaDevices.getUserMedia({ video: { ...PICTURE, deviceId: { exact: found?.id ?? id } } });
}

/** Opens the remembered camera or, if that is gone, the browser's usual one: on a phone, the one at the back. */
export async function openUsualDevice() {
  const device = rememberedDevice();
  try {
    if (device) return await openDevice(device);
  } catch (error) {
    if (problemOf(error) !== "none") throw error;
  }
  return navigator.mediaDevices.getUserMedia({ video: { ...PICTURE, facingMode: { ideal: "environment" } } });
}
