// The table page's headline: what the players should do now.

import { post } from "../api.js";
import { byId, fill, h } from "../dom.js";
import { WAY_LETTERS } from "./art.js";

const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;
const button = (label, onclick, kind = "") => h("button", { class: `button ${kind}`, onclick }, label);

/** `referee` is the live status if it is up to date; `commands` has what the buttons do. */
export function showPrompt(snapshot, referee, commands) {
  const { tone = "", title, detail, buttons } = describe(snapshot, referee, commands);
  const element = byId("prompt");
  // Drawing the same prompt again would take the keyboard's focus off its buttons.
  const fresh = h(
    "div",
    {},
    h("div", { class: "stack" }, h("h1", {}, title), detail),
    h("div", { class: "row" }, buttons),
  );
  if (fresh.innerHTML !== element.innerHTML) fill(element, [...fresh.children]);
  element.dataset.tone = tone;
}

function describe(snapshot, referee, commands) {
  const { view, live } = snapshot;
  if (live?.phase === "video") {
    const bar = h("progress", { value: live.progress, "aria-label": "Progress through the video" });
    return { title: "Refereeing the video…", detail: bar };
  }
  if (view.position.result) return ending(snapshot, commands);
  if (referee?.phase === "fault") return fault(view, referee);
  if (referee?.phase === "twisting") return twisting(view, referee);
  if (referee?.phase === "checking")
    return { tone: "warning", title: "Show the cube again", detail: say(referee.text) };
  const away = live?.phase === "away";
  const resume =
    away && view.mode === "camera" && commands.watch && button("Use the camera", commands.watch, "primary");
  if (!view.start) {
    const solved = view.mode !== "video" && button("Start from a solved cube", commands.openSolved, "quiet");
    const text = live?.text ?? "The referee has not seen the cube yet.";
    return {
      title: view.mode === "video" ? "No game was seen" : "Show the cube",
      detail: say(text),
      buttons: [resume, solved],
    };
  }
  const byCamera = referee?.request?.text ?? "Place a marker, twist, and show the face where it lands.";
  const byHand = `${away ? `${live.text} ` : ""}Tap a free cell to see its twist.`;
  return { title: view.position.text, detail: say(referee ? byCamera : byHand), buttons: resume };
}

const say = (text) => h("p", {}, text);

function ending({ id, view }, { watch }) {
  const rematch = async () => location.assign(`/cube/${(await post(`/api/games/${id}/rematch`)).id}`);
  const buttons = [
    h("a", { class: "button primary", href: `/cube/${id}/review${location.search}` }, "Review the game"),
    watch && button(view.mode === "demo" ? "Watch it again" : "Rematch", rematch),
  ];
  return { tone: "good", title: view.position.text, buttons };
}

function fault(view, { text, repair }) {
  const more = repair.length > 1 && h("span", { class: "badge" }, `${repair.length} steps left`);
  const title = view.log.findLast((entry) => entry.type === "fault")?.text ?? "The cube is not right.";
  return { tone: "danger", title, detail: h("p", {}, h("strong", {}, text), " ", more) };
}

function twisting({ names, position }, { due, text }) {
  const ways = due.map((twists, way) =>
    h(
      "p",
      { class: `way-${way}` },
      h("span", { class: "way-letter" }, WAY_LETTERS[way]),
      sentence(twists.map((twist) => twist.text).join(", then ")),
    ),
  );
  const name = names[position.player];
  return due.length > 1
    ? { title: `${name} twists, either way.`, detail: ways }
    : { title: `${name} twists.`, detail: say(text) };
}
