// The two taps of a turn: the die, then the helpers' split.

import { fill, h } from "../dom.js";
import { die, rollDie } from "./art.js";

/** `send(lines)` plays record lines; `preview(landings)` outlines spaces on the board. */
export function rollPrompt({ prompt, position }, send, preview) {
  const names = position.players.map((player) => player.name);
  const choices = h(
    "div",
    { class: "stack" },
    h("p", { class: "muted small" }, "Tap the number that was rolled, or roll here."),
  );
  const dice = Object.keys(prompt.splits).map((value) =>
    h(
      "button",
      { class: "button", "data-key": value, "aria-pressed": "false", onclick: (event) => choose(Number(value), event) },
      die(value),
    ),
  );
  const roller = h(
    "button",
    { class: "button primary", "data-key": "r", onclick: (event) => choose(rollDie(), event) },
    "Roll",
  );

  function choose(value, event) {
    dice.forEach((button, index) => button.setAttribute("aria-pressed", index + 1 === value));
    roller.disabled = true;
    const main = { piece: 0, ...prompt.landings[0][value] };
    const options = h(
      "div",
      { class: "options" },
      prompt.splits[value].map((split) => option(value, split, main)),
    );
    fill(choices, h("p", {}, "Main piece to ", landing(main, names), ". Split the helpers' ", value, ":"), options);
    preview([main]);
    const byKeyboard = event.detail === 0;
    if (byKeyboard) options.firstChild.focus();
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
        onclick: (event) => send([line], event),
        onpointerenter: showAll,
        onfocus: showAll,
      },
      h("b", {}, split.join(" + ")),
      helpers.map((helper) =>
        h("small", {}, "①②"[helper.piece - 1], helper.distance ? [" to ", landing(helper, names)] : " stays"),
      ),
    );
  }

  return [h("div", { class: "dice", role: "group", "aria-label": "The die" }, dice, roller), choices];
}

function landing({ space, awaits }, names) {
  const notes = awaits.map(({ kind, opponents }) => {
    const who = opponents.map((seat) => names[seat]).join(" or ");
    const text = { ask: `ask ${who}`, toll: `toll to ${who}`, draw: "draw" }[kind];
    return [" · ", h("span", { class: kind === "toll" ? "loss" : "gain" }, text)];
  });
  return [h("b", {}, space), notes];
}
