// The cameras that this browser can open, and the one that was chosen last.

import { post } from "../api.js";

const KEY = "camera";
const PICTURE = { width: { ideal: 1280 }, height: { ideal: 720 } };

/** @typedef {{ id: string, name: string }} Device */
/** @typedef {"asking" | "refused" | "blocked" | "in-use" | "none" | "gone" | "unplugged" | "paused" | "unsupported"} Problem */

/** @type {Record<string, Problem>} */
const PROBLEMS = {
  NotAllowedError: "refused",
  SecurityError: "refused",
  NotReadableError: "in-use",
  AbortError: "in-use",
  NotFoundError: "none",
  OverconstrainedError: "gone",
};

/**
 * The server has advice for each problem, in live/browser_feed.py.
 * @param {unknown} error @param {boolean} wasInUse @returns {Promise<Problem>}
 */
export async function problemOf(error, wasInUse) {
  const { name } = /** @type {Error} */ (error);
  const problem = PROBLEMS[name] ?? "unsupported";
  if (wasInUse) return problem === "none" || problem === "gone" ? "unplugged" : problem;
  // Firefox finds no camera when macOS refuses it one, though it lists them all the same.
  return problem === "none" && (await cameras()).length ? "blocked" : problem;
}

async function cameras() {
  const all = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
  return all.filter(({ kind }) => kind === "videoinput");
}

/** A browser names its cameras only once the page has been allowed one. @returns {Promise<Device[]>} */
export async function listDevices() {
  const named = (await cameras()).filter(({ label }) => label);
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

/** Opens the remembered camera and no other. Without one, the browser's usual camera: on a phone, that at the back. */
export async function openUsualDevice() {
  const device = rememberedDevice();
  if (device && (await listDevices()).length) return openDevice(device);
  const usual = await navigator.mediaDevices.getUserMedia({ video: { ...PICTURE, facingMode: { ideal: "environment" } } });
  const [track] = usual.getVideoTracks();
  if (!device || track.label === device.name) return usual;
  // Some browsers name their cameras only while one is open.
  const found = (await listDevices()).find(({ name }) => name === device.name);
  track.stop();
  return openDevice(found ?? device);
}

/** The game whose page this is, as the camera's routes take it. */
export const gameHere = () => Number(document.getElementById("main")?.dataset.game) || null;

/**
 * Tells the server which camera the host has chosen. It is this table's `own` if another table has the usual one.
 * @param {string} source @param {Device | null} [device] @returns {Promise<{ own: boolean }>}
 */
export const chooseSource = (source, device) => post("/api/camera/choice", { source, device, game: gameHere() });
