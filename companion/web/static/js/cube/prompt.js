// The table page's headline: what the players should do now.

import { byId, fill, h } from "../dom.js";
import { holdTaps } from "../taps.js";
import { button, guidance } from "./guidance.js";
import { startNextGame } from "./next-players.js";

const IF_MISRULED = "If the cube is right, leave it. Undo as far as my mistake, and tap the right move under Overrule.";
const WHEN_LOST = "If that does not help, tap the moves that I missed.";

/**
 * `referee` is the live status if it is up to date; `commands` has what the buttons do. `isUnprompted` says that
 * the referee alone has changed, so that a finger may be on its way to a button.
 */
export function showPrompt(snapshot, referee, commands, isUnprompted) {
  const { tone = "", eyebrow, title, detail, buttons } = describe(snapshot, referee, commands);
  const element = byId("prompt");
  const heading = [eyebrow && h("p", { class: "eyebrow" }, eyebrow), h("h1", { tabindex: -1 }, title)];
  // Drawing the same prompt again would take the keyboard's focus off its buttons.
  const fresh = h("div", {}, h("div", { class: "stack" }, heading, detail), h("div", { class: "row" }, buttons));
  const hadFocus = element.contains(document.activeElement);
  element.dataset.tone = tone;
  if (fresh.innerHTML === element.innerHTML) return;
  const labels = (prompt) => [...prompt.querySelectorAll(".button")].map((each) => each.textContent).join();
  if (isUnprompted && labels(element) && labels(fresh) && labels(fresh) !== labels(element)) holdTaps();
  fill(element, [...fresh.children]);
  if (hadFocus) (element.querySelector(".primary") ?? element.querySelector("h1")).focus({ preventScroll: true });
}

function describe(snapshot, referee, commands) {
  const { view, live } = snapshot;
  if (live?.phase === "video") {
    const bar = h("progress", { value: live.progress, "aria-label": "Progress through the video" });
    return { title: "Refereeing the video…", detail: bar };
  }
  if (view.position.result) return ending(snapshot, commands);
  if (typeof referee?.progress === "number") {
    const bar = h("progress", { value: referee.progress, "aria-label": "Progress in working out the turns" });
    return { title: "Working out what happened…", detail: bar };
  }
  if (referee?.phase === "lost")
    return { tone: "danger", title: "I have lost track of the game", detail: say(`${referee.text} ${WHEN_LOST}`) };
  if (isLostVideo(view)) {
    const loss = view.log.findLast((row) => row.type === "lost").text;
    return { tone: "warning", title: loss, detail: say("You can tap in the turns that followed.") };
  }
  if (referee?.phase === "fault") return { tone: "danger", title: lastFault(view), detail: nextStep(referee) };
  if (referee?.phase === "undoing")
    return { tone: "warning", title: "Take the turn back on the cube", detail: [nextStep(referee), say(IF_MISRULED)] };
  if (referee?.phase === "asking") {
    const buttons = button("Tell the referee", commands.accept, "primary");
    return { tone: "warning", title: "Who holds which face?", detail: say(referee.text), buttons };
  }
  if (referee?.phase === "checking" && !isNewRematch(view))
    return { tone: "warning", title: "Show the cube again", detail: say(referee.text) };
  if (referee?.phase === "twisting" && !view.plan) {
    const title = `${view.names[view.position.player]} twists.`;
    return { title, detail: say(referee.text.replace(title, "")) };
  }
  const isAway = live?.phase === "away" && view.mode === "camera";
  const resume = isAway && commands.watch && button("Use the camera", commands.watch, "primary");
  if (!view.start) return opening(snapshot, resume, commands);
  const next = guidance(view, referee, commands) ?? turn(snapshot, referee, commands);
  return { ...next, buttons: [next.buttons, resume] };
}

function opening({ view, live }, resume, { openSolved }) {
  const detail = say(live?.text ?? "The referee has not seen the cube yet.");
  if (view.mode === "video") return { title: "No game was seen", detail };
  const solved = view.mode === "camera" && button("Start from a solved cube", openSolved, "quiet");
  return { title: `${view.names.X} starts, on any face.`, detail, buttons: [resume, solved] };
}

function turn({ view, live }, referee, { hint, reset, swap }) {
  const buttons = [
    view.may_swap && button("Swap: take over X", swap),
    view.may_be_hinted && button("Hint", hint),
    view.reset && reset && button("Reset the cube first", reset, "quiet"),
  ];
  const trouble = ["away", "blind"].includes(live?.phase) && live.text;
  const reply = view.computer && view.mode === "taps" && view.log.findLast((row) => row.move && !row.taken_back)?.text;
  const how = referee ? "Place a marker, and twist." : "Tap a free cell to see its twist.";
  const advice = isNewRematch(view) ? "Take the markers off, and play on the cube as it is." : referee?.request?.text;
  const sentences = [trouble, reply, advice ?? how, referee?.tip];
  return { title: view.position.text, detail: say(sentences.filter(Boolean).join(" ")), buttons };
}

const isLostVideo = ({ mode, log }) =>
  mode === "video" && log.findLast((row) => row.override || ["lost", "found"].includes(row.type))?.type === "lost";

const isNewRematch = (view) => view.is_rematch && !view.step;

const say = (text) => h("p", {}, text);

function ending({ id, view }, { onHost }) {
  const buttons = [
    h("a", { class: "button primary", href: `/cube/${id}/review${location.search}` }, "Review the game"),
    onHost && button(view.mode === "demo" ? "Watch it again" : "Rematch", () => startNextGame(id)),
  ];
  return { tone: "good", title: view.position.text, buttons };
}

const lastFault = (view) => view.log.findLast((entry) => entry.type === "fault")?.text ?? "The cube is not right.";

function nextStep({ text, repair }) {
  const more = repair.length > 1 && h("span", { class: "badge" }, `${repair.length} steps left`);
  return h("p", {}, h("strong", {}, text), " ", more);
}
