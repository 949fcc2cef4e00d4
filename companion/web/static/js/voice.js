// Firefox pays no heed to an utterance's language, and speaks in the system's unless it is given a voice.

// macOS lists its toy voices among the others, and some of them first.
const NOVELTIES =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Good News|Jester|Organ|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

window.speechSynthesis?.getVoices(); // the first call sets some browsers loading them

/** One that needs no internet, and then the user's own choice and region. Null if there is none. */
export function englishVoice() {
  /** @param {SpeechSynthesisVoice} voice */
  const rank = (voice) =>
    8 * Number(voice.localService) +
    4 * Number(voice.default) +
    2 * Number(!NOVELTIES.test(voice.name)) +
    Number(navigator.languages.includes(voice.lang));
  const english = speechSynthesis.getVoices().filter(({ lang }) => /^en\b/i.test(lang.replace("_", "-")));
  return english.sort((one, other) => rank(other) - rank(one))[0] ?? null;
}
