// The camera's picture, its warning and the way to choose another. Its markup is `camera_panel` in cube/parts.html.

import { get, post } from "../api.js";
import { byId } from "../dom.js";
import { chooseCamera } from "./chooser.js";

const PICTURE_MS = 90;
const HEALTH_MS = 500;

export class CameraPanel {
  /** The last answer of /api/camera, or null. */
  health = null;
  #on = false;
  #options;

  /** `wake` keeps the camera on although nothing listens to it. `onHealth(health, previous)` hears of each change. */
  constructor({ wake = false, onHealth = () => {} } = {}) {
    this.#options = { wake, onHealth };
    byId("choose-camera").addEventListener("click", () => chooseCamera(this.health?.source));
    byId("demo").addEventListener("click", async () => location.assign(`/cube/${(await post("/api/cube/demo")).id}`));
    this.#repeat(() => this.#checkHealth(), HEALTH_MS);
    this.#repeat(() => this.#loadPicture(), PICTURE_MS);
  }

  /** While it is off, the panel asks nothing of the server and keeps its last picture, dimmed. */
  set on(on) {
    this.#on = on;
    if (on) return;
    this.health = null;
    byId("camera").dataset.state = "off";
    byId("camera-warning").hidden = true;
  }

  // Polled, and not streamed, as a browser has few connections to a host.
  async #repeat(job, ms) {
    const begun = performance.now();
    if (this.#on && !document.hidden) await job().catch(() => {}); // the next round tries again
    setTimeout(() => this.#repeat(job, ms), Math.max(begun + ms - performance.now(), 10));
  }

  async #checkHealth() {
    const health = await (this.#options.wake ? post("/api/camera/wake") : get("/api/camera"));
    const previous = this.health;
    if (!this.#on || JSON.stringify(health) === JSON.stringify(previous)) return;
    this.health = health;
    byId("camera").dataset.state = health.state;
    byId("camera-name").textContent = health.name;
    byId("camera-text").textContent = health.text;
    byId("camera-warning").hidden = !health.text;
    byId("demo").hidden = health.state !== "missing";
    this.#options.onHealth(health, previous);
  }

  async #loadPicture() {
    if (this.health?.state !== "running") return;
    const response = await fetch("/api/camera/picture");
    if (response.status !== 200) return;
    const picture = await createImageBitmap(await response.blob());
    const canvas = Object.assign(byId("camera-picture"), { width: picture.width, height: picture.height });
    canvas.getContext("2d").drawImage(picture, 0, 0);
    picture.close();
  }
}
