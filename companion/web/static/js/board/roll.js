// The two taps of a turn: the die, then the helpers' split.

import { fill, h } from "../dom.js";
import { die } from "./art.js";
import { title } from "./spaces.js";

// What this screen has done in the turn, which a redraw must not lose.
let begun = {};

/** `send(lines)` plays record lines; `preview(landings)` outlines spaces on the board. */
export function rollPrompt({ turns, players, view }, { send, preview, throwDie }) {
  const { prompt, position, spaces } = view;
  const turn = `${turns} ${position.mover}`;
  if (begun.turn !== turn) begun = { turn, thrown: view.die };
  // There is one die, so a throw on any screen replaces a number that was tapped on this one.
  if (begun.thrown !== view.die) begun = { turn, thrown: view.die, byKeyboard: begun.byKeyboard };
  const [, first, second] = position.players[position.mover].pieces;
  const choices = h("div", { class: "stack" });
  const dice = Object.keys(prompt.splits).map((value) =>
    h(
      "button",
      { class: "button", "data-key": value, "aria-pressed": "false", onclick: (event) => pick(Number(value), event) },
      die(value),
    ),
  );
  const roller = h("button", { class: "button primary", "data-key": "r", onclick: roll }, "Roll");

  function pick(value, event) {
    begun = { turn, thrown: view.die, value, byKeyboard: event.detail === 0 };
    show(value);
  }

  function clear() {
    begun = { turn, thrown: view.die };
    if (view.die) return show(view.die);
    for (const button of dice) button.setAttribute("aria-pressed", false);
    roller.disabled = false;
    fill(choices, !view.lesson && h("p", { class: "muted small" }, "Tap the number that was rolled, or roll here."));
  }

  function roll(event) {
    begun = { turn, thrown: view.die, byKeyboard: event.detail === 0 };
    throwDie();
  }

  function show(value) {
    dice.forEach((button, index) => button.setAttribute("aria-pressed", index + 1 === value));
    roller.disabled = true;
    const main = { piece: 0, ...prompt.landings[0][value] };
    const options = h(
      "div",
      { class: "options" },
      prompt.splits[value].filter(isDistinct).map((split) => option(value, split, main)),
    );
    const [one, other] = [first, second].map((space) => h("b", {}, spaces[space].name));
    const helpers = first === second ? ["the helpers on ", one] : ["the helper on ", one, " + the one on ", other];
    const mainMove = ["Main piece to ", h("b", {}, spaces[main.space].name), awaiting(main, players), ". "];
    const undoTap = h("button", { class: "button quiet", "data-key": "escape", onclick: () => (preview([]), clear(), dice[value - 1].focus()) }, `Clear the ${value}`);
    const isOverride = view.die && view.die !== value;
    fill(
      choices,
      isOverride && h("p", { class: "notice warning" }, `The die shows ${view.die}. Playing ${value} is logged as an override.`),
      h("p", {}, mainMove, `Split ${value} between `, helpers, ":"),
      options,
      view.die !== value && h("div", { class: "row" }, undoTap),
    );
    preview([main]);
    if (begun.byKeyboard) queueMicrotask(() => options.firstChild.focus());
    begun.byKeyboard = false;
  }

  // For helpers on one space, 1 + 3 is 3 + 1 over again, unless it changes which of two spaces is settled first.
  function isDistinct([one, other]) {
    const bothAwaited = prompt.landings[1][one].awaits.length && prompt.landings[2][other].awaits.length;
    return first !== second || one >= other || bothAwaited;
  }

  function option(value, split, main) {
    const helpers = split.map((distance, index) => ({
      piece: index + 1,
      distance,
      ...prompt.landings[index + 1][distance],
    }));
    const showAll = () => preview([main, ...helpers.filter((helper) => helper.distance)]);
    const line = `roll ${value} ${split.join("+")}`;
    return h(
      "button",
      {
        class: "button split",
        "data-line": line,
        onclick: () => send([line]),
        onpointerenter: showAll,
        onfocus: showAll,
      },
      h("b", {}, split.join(" + ")),
      helpers.map((helper) =>
        h("small", {}, helper.distance ? [title(spaces[helper.space].name), awaiting(helper, players)] : "Stays"),
      ),
    );
  }

  if (begun.value ?? view.die) show(begun.value ?? view.die);
  else clear();
  return [h("div", { class: "dice", role: "group", "aria-label": "The die" }, dice, roller), choices];
}

function awaiting({ awaits }, names) {
  return awaits.map(({ kind, opponents }) => {
    const who = opponents.map((seat) => names[seat]).join(" or ");
    const text = { ask: `ask ${who}`, toll: `toll to ${who}`, draw: "draw" }[kind];
    return [" · ", h("span", { class: kind === "toll" ? "loss" : "gain" }, text)];
  });
}
