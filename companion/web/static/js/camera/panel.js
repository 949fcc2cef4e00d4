// The camera's picture, its warning and the way to choose another. Its markup is `camera_panel` in camera/parts.html.

import { get, post } from "../api.js";
import { byId } from "../dom.js";
import { Capture } from "./capture.js";
import { chooseCamera } from "./chooser.js";
import { gameHere } from "./devices.js";

const PICTURE_MS = 125;
const HEALTH_MS = 500;
const OF_GAME = gameHere() ? `?game=${gameHere()}` : "";

export class CameraPanel {
  /** @type {{ state: string, text: string, name: string, source: string } | null} The last answer of /api/camera. */
  health = null;
  capture;
  #on = false;
  #options;

  /**
   * `wake` keeps the camera on although nothing listens to it. `onHealth(health, previous)` hears of each change.
   * The browser's camera is sent to `frames`. `invitePhone` is given where there is a game for a phone to film.
   * @param {{ wake?: boolean, onHealth?: Function, frames?: string, invitePhone?: Function }} options
   */
  constructor({ wake = false, onHealth = () => {}, frames = "/api/camera/frames", invitePhone } = {}) {
    this.#options = { wake, onHealth };
    this.capture = new Capture(frames);
    this.choose = () => chooseCamera(this, invitePhone);
    byId("choose-camera").addEventListener("click", this.choose);
    byId("camera-retry")?.addEventListener("click", () => this.capture.retry());
    byId("demo").addEventListener("click", async () => location.assign(`/cube/${(await post("/api/cube/demo")).id}`));
    this.#repeat(() => this.#checkHealth(), HEALTH_MS);
    this.#repeat(() => this.#loadPicture(), PICTURE_MS);
  }

  /** While it is off, the panel asks nothing of the server and keeps its last picture, dimmed. */
  set on(on) {
    this.#on = on;
    if (on) return;
    this.health = null;
    this.capture.on = false;
    byId("camera").dataset.state = "off";
    byId("camera-warning").hidden = true;
  }

  // Polled, and not streamed, as a browser has few connections to a host.
  async #repeat(job, ms) {
    const begun = performance.now();
    if (this.#on) await job().catch(() => {}); // the next round tries again
    setTimeout(() => this.#repeat(job, ms), Math.max(begun + ms - performance.now(), 10));
  }

  async #checkHealth() {
    const isIdle = this.#options.wake && document.hidden;
    const health = await (this.#options.wake && !isIdle ? post("/api/camera/wake") : get(`/api/camera${OF_GAME}`));
    const previous = this.health;
    this.capture.pin(health.device);
    this.capture.on = this.#on && !isIdle && health.source === "browser";
    health.name = this.capture.device?.name ?? health.name;
    byId("camera-retry")?.toggleAttribute("hidden", !["refused", "blocked"].includes(this.capture.problem));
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
    if (document.hidden || this.health?.state !== "running") return;
    const response = await fetch(`/api/camera/picture${OF_GAME}`);
    if (response.status !== 200) return;
    const picture = await createImageBitmap(await response.blob());
    const canvas = Object.assign(byId("camera-picture"), { width: picture.width, height: picture.height });
    canvas.getContext("2d").drawImage(picture, 0, 0);
    picture.close();
  }
}
