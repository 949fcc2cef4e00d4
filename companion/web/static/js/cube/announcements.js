// What the table page captions and says: each entry of the log and each request of the referee, once.

import { byId } from "../dom.js";
import { rememberSwitch } from "../remembered.js";
import { Announcer } from "../speech.js";
import { retold } from "./retracing.js";

const MOST_AT_ONCE = 3; // entries; a screen that slept does not read out all that it missed
const RUSH_MS = 400; // retraced turns follow each other more closely than this

export class Announcements {
  #announcer;
  #count = 0;
  #request = null;
  #twisted = null; // the `moved` of the last position in which the due twist was said
  #retraced = [];
  #timer = null;

  constructor({ muted }) {
    this.#announcer = new Announcer({ muted });
    if (byId("say-twists")) rememberSwitch(byId("say-twists"), "say-twists");
  }

  update({ view, live, revision }, previous) {
    const request = live?.revision === revision ? live.request : null;
    const news = previous ? view.log.slice(previous.revision) : [];
    if (this.#retraced.length || news.some((entry) => entry.retraced)) return this.#gather(news, view.names, live);
    const sentences = news.slice(-MOST_AT_ONCE).map((entry) => entry.spoken);
    // Directions for a planned move have named its twists already.
    if (live?.phase === "twisting" && live.revision >= view.moved && this.#twisted !== view.moved && !view.plan) {
      this.#twisted = view.moved;
      if (byId("say-twists")?.checked) sentences.push(live.text);
    }
    if (request && request.id !== this.#request) sentences.push(request.text);
    this.#request = request?.id ?? this.#request;
    if (previous && !sentences.length) return;
    const opening = view.start ? (view.lesson ?? view.position).text : "";
    const standing = request?.text ?? view.log.at(-1)?.spoken ?? opening;
    // A recorded video is read far faster than anyone could listen.
    this.say(previous ? sentences.join(" ") : standing, live?.phase === "video");
  }

  #gather(news, names, live) {
    if (!news.length) return;
    this.#retraced.push(...news);
    clearTimeout(this.#timer);
    const tell = () => this.say(retold(this.#retraced.splice(0), names).join(" "), live?.phase === "video");
    this.#timer = setTimeout(tell, RUSH_MS);
  }

  say(text, silently = false) {
    this.#announcer.announce(this.#count++, text, silently ? "" : text);
  }
}
