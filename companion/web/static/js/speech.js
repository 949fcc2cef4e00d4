// Announcements: always captioned, spoken once unless muted, and repeated on request.

import { onAlert } from "./alerts.js";
import { byId } from "./dom.js";
import { onFirstTap } from "./first-tap.js";
import { toast } from "./notices.js";
import { englishVoice } from "./voice.js";

export class Announcer {
  #key;
  #muted;

  /** `muted` is the default until the user chooses; players' own phones start muted, so that only the table speaks. */
  constructor({ muted = false } = {}) {
    this.#mute(JSON.parse(localStorage.getItem("muted")) ?? muted);
    onAlert((text) => this.#muted || speak(text));
    byId("repeat").addEventListener("click", () => speak(byId("caption").textContent));
    byId("mute").addEventListener("click", () => {
      this.#mute(!this.#muted);
      localStorage.setItem("muted", this.#muted);
    });
  }

  /**
   * Captions `text`, and says `spoken` if `key` differs from the last call's. The first call only captions:
   * it describes what happened before the page was loaded.
   */
  announce(key, text, spoken = text) {
    const isNews = this.#key !== undefined && key !== this.#key;
    this.#key = key;
    if (byId("caption").textContent !== text) byId("caption").textContent = text;
    if (isNews && spoken && !this.#muted) speak(spoken);
  }

  #mute(muted) {
    this.#muted = muted;
    byId("mute").setAttribute("aria-pressed", muted);
    if (muted) window.speechSynthesis?.cancel();
  }
}

onFirstTap(() => window.speechSynthesis?.speak(new SpeechSynthesisUtterance("")));

export function speak(text) {
  if (!window.speechSynthesis) return;
  // Speech that queues up falls behind the table, but a sentence that has begun may finish.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  // Some voices obey markup, which a name could hold.
  const utterance = new SpeechSynthesisUtterance(text.replace(/[<>[\]]/g, " "));
  utterance.lang = "en";
  utterance.voice = englishVoice();
  utterance.onerror = ({ error }) => error === "not-allowed" && toast("Click anywhere to let the browser speak.");
  speechSynthesis.speak(utterance);
}
