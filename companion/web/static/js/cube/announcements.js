// What the table page captions and says: each entry of the log and each request of the referee, once.

import { Announcer } from "../speech.js";

const MOST_AT_ONCE = 3; // entries; a screen that slept does not read out all that it missed

export class Announcements {
  #announcer;
  #count = 0;
  #request = null;

  constructor({ muted }) {
    this.#announcer = new Announcer({ muted });
  }

  update({ view, live, revision }, previous) {
    const request = live?.revision === revision ? live.request : null;
    const news = previous ? view.log.slice(previous.revision).slice(-MOST_AT_ONCE) : [];
    const sentences = news.map((entry) => entry.spoken);
    if (request && request.id !== this.#request) sentences.push(request.text);
    this.#request = request?.id ?? this.#request;
    if (previous && !sentences.length) return;
    const standing = request?.text ?? view.log.at(-1)?.spoken ?? (view.start ? view.position.text : "");
    // A recorded video is read far faster than anyone could listen.
    this.say(previous ? sentences.join(" ") : standing, live?.phase === "video");
  }

  say(text, silently = false) {
    this.#announcer.announce(this.#count++, text, silently ? "" : text);
  }
}
