// Holds one of this browser's cameras, and sends the server its frames or else what is wrong with it.

import { onDeviceChosen, openDevice, openUsualDevice, problemOf, rememberDevice } from "./devices.js";
import { HAS_OFFSCREEN_CANVAS, jpeg } from "./jpeg.js";

/** @import { Device, Problem } from "./devices.js" */
/** @import { Reply } from "./sender.js" */

const RETRY_MS = 2000;
const PASSING = ["none", "gone", "unplugged", "in-use"];
const ASKING_MS = 1500; // a camera that takes longer to open is probably waiting for permission

export class Capture {
  /** The camera in use. If it is unplugged, no other is opened in its place. @type {Device | null} */
  device = null;
  /** @type {Problem | null} */
  problem = null;
  /** Where frames are posted. */
  route;
  /** This table's own camera, in place of the one that the browser remembers. @type {Device | null} */
  #pinned = null;
  #video;
  #onReply;
  /** @type {Worker | null} */
  #sender = null;
  /** @type {MediaStreamTrack | null} */
  #track = null;
  #tries = 0;
  #retry = 0;

  /**
   * @param {string} route
   * @param {{ video?: HTMLVideoElement, onReply?: (reply: Reply) => void }} options
   */
  constructor(route, { video = document.createElement("video"), onReply = () => {} } = {}) {
    this.route = route;
    this.#video = Object.assign(video, { muted: true, playsInline: true });
    this.#onReply = onReply;
    onDeviceChosen(() => this.#pinned || this.#reopen());
    navigator.permissions
      ?.query({ name: "camera" })
      .then((permission) => permission.addEventListener("change", () => this.problem === "refused" && this.retry()))
      .catch(() => {}); // some browsers do not tell, and then there is the button
  }

  get on() {
    return this.#sender !== null;
  }

  set on(on) {
    if (on === this.on) return;
    this.#sender?.terminate();
    this.#sender = on ? this.#startSender() : null;
    this.#reopen();
  }

  /** @param {Device} device */
  choose(device) {
    rememberDevice(device);
    this.device = device;
    this.retry();
  }

  /** @param {Device | null} device */
  pin(device) {
    if (device?.id === this.#pinned?.id) return;
    this.#pinned = device;
    this.#reopen();
  }

  async retry() {
    const attempt = ++this.#tries;
    clearTimeout(this.#retry);
    this.#track?.stop();
    this.#track = null;
    if (!this.on) return;
    const isCurrent = () => attempt === this.#tries;
    const asking = setTimeout(() => isCurrent() && (this.problem ??= "asking"), ASKING_MS);
    try {
      const stream = await (this.device ? openDevice(this.device) : openUsualDevice());
      if (isCurrent()) this.#play(stream);
      else stream.getVideoTracks()[0].stop();
    } catch (error) {
      const problem = await problemOf(error, this.device !== null);
      if (isCurrent()) this.#fail(problem);
    }
    clearTimeout(asking);
  }

  #reopen() {
    [this.device, this.problem] = [this.#pinned, null];
    this.retry();
  }

  /** @param {MediaStream} stream */
  #play(stream) {
    const [track] = stream.getVideoTracks();
    track.addEventListener("ended", () => this.#fail("unplugged"));
    this.#track = track;
    this.device = { id: track.getSettings().deviceId ?? "", name: track.label };
    this.problem = null;
    this.#video.srcObject = stream;
  }

  /** @param {Problem} problem */
  #fail(problem) {
    this.#track = null;
    this.problem = problem;
    // To try again after a refusal would put the browser's question up for ever.
    if (PASSING.includes(problem)) this.#retry = setTimeout(() => this.retry(), RETRY_MS);
  }

  #startSender() {
    const sender = new Worker(new URL("sender.js", import.meta.url), { type: "module" });
    const name = Math.random().toString(36).slice(2);
    const route = () => `${this.route}?sender=${name}`;
    const sendNext = async () => {
      const problem = this.#track?.muted ? "paused" : this.problem;
      const picture = problem ? undefined : await this.#picture();
      sender.postMessage({ route: route(), problem, picture }, picture instanceof ImageBitmap ? [picture] : []);
    };
    // A worker that cannot start sends nothing, so the page tells the server why.
    const complain = async () => {
      if (sender !== this.#sender) return;
      const reply = await fetch(`${route()}&problem=unsupported`, { method: "POST" }).catch(() => null);
      this.#onReply((await reply?.json()) ?? {});
      setTimeout(complain, RETRY_MS);
    };
    sender.addEventListener("error", complain, { once: true });
    sender.addEventListener("message", ({ data }) => {
      this.#onReply(data);
      sendNext();
    });
    sendNext();
    return sender;
  }

  /** Nothing while the camera is opening. */
  async #picture() {
    if (!this.#track) return undefined;
    if (this.#video.paused) this.#video.play().catch(() => {}); // a phone pauses it for a call, and may refuse for now
    const picture = await createImageBitmap(this.#video).catch(() => undefined);
    return picture && !HAS_OFFSCREEN_CANVAS ? jpeg(picture) : picture;
  }
}
