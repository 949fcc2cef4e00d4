// The part of the chooser that lists this browser's cameras by name, under the live picture of the one in use.

import { byId, fill, h } from "../dom.js";
import { chooseSource, listDevices } from "./devices.js";

/** @import { CameraPanel } from "./panel.js" */
/** @import { Device } from "./devices.js" */

const REFRESH_MS = 120;

/** Keeps itself up to date for as long as it is on the page. @param {CameraPanel} panel @param {(error: Error) => void} onRefusal */
export function browserChoices(panel, onRefusal) {
  const preview = /** @type {HTMLCanvasElement} */ (h("canvas", { role: "img", "aria-label": "The camera's picture" }));
  const advice = h("p", { class: "notice warning", role: "status", hidden: true });
  const list = h("div", { class: "stack", role: "group", "aria-label": "Cameras" });
  let listed = "";

  /** @param {Device | null} device */
  async function choose(device) {
    const chosen = await chooseSource("browser", device).catch(onRefusal);
    if (!chosen || chosen.own) return;
    panel.capture.pin(null);
    if (device) panel.capture.choose(device);
    else panel.capture.retry();
  }

  /** @param {string} name @param {Device | null} device @param {boolean} inUse */
  const button = (name, device, inUse) =>
    h("button", { class: "button camera-name", "aria-pressed": `${inUse}`, onclick: () => choose(device) }, name);

  async function refresh() {
    const [picture, health] = [/** @type {HTMLCanvasElement} */ (byId("camera-picture")), panel.health];
    Object.assign(preview, { width: picture.width, height: picture.height });
    if (health?.state === "running") preview.getContext("2d")?.drawImage(picture, 0, 0);
    Object.assign(advice, { textContent: health?.text, hidden: !health?.text || health.state === "opening" });
    const [devices, inUse] = [await listDevices(), panel.capture.device?.id];
    const listing = JSON.stringify([devices, inUse]);
    if (listing !== listed) {
      const buttons = devices.map((device) => button(device.name, device, device.id === inUse));
      fill(list, buttons.length ? buttons : button("This browser's camera", null, false));
    }
    listed = listing;
    if (list.isConnected) setTimeout(refresh, REFRESH_MS);
  }

  refresh();
  return [h("div", { class: "camera camera-preview" }, preview), advice, list];
}
