// With real cards: an ask or a draw is one tap with its outcome, and a pair can be entered at any time.

import { byId, h } from "../dom.js";
import { closeButton, openDialog } from "../notices.js";
import { token } from "./art.js";

const OUTCOMES = {
  "hit-pair": ["Got it", "and made a pair"],
  hit: ["Got it", "but no pair"],
  "miss-draw": ["Missed, drew", "no pair"],
  "miss-draw-pair": ["Missed, drew", "and made a pair"],
  miss: ["Missed", "and did not draw"],
  draw: ["Drew a card", "no pair"],
  "draw-pair": ["Drew a card", "and made a pair"],
  toll: ["Paid", "one card to the pile"],
};
const PASSES = { ask: "Did not ask", draw: "Did not draw", toll: "Waived" };

export function outcomePrompt({ prompt: { duty, offers }, position }, send) {
  const pass = h(
    "button",
    { class: "button quiet", "data-outcome": "skip", onclick: () => send(["skip"]) },
    PASSES[duty.kind],
  );
  return offers.map(({ opponent, outcomes }, index) => {
    const buttons = Object.entries(OUTCOMES)
      .filter(([outcome]) => outcome in outcomes)
      .map(([outcome, [title, detail]]) =>
        h(
          "button",
          {
            class: "button",
            "data-outcome": outcome,
            onclick: () => send(ranked(outcomes[outcome], outcome)),
          },
          title,
          h("small", { class: outcome.endsWith("pair") && "gain" }, detail),
        ),
      );
    return [
      offers.length > 1 && h("h3", {}, `Asked ${position.players[opponent].name}`),
      h("div", { class: "options" }, buttons, index === offers.length - 1 && pass),
    ];
  });
}

export function pairButtons({ position, colours, ranks, spaces, late_pairs: sites }, isDeal, send) {
  function lay(name, [corner, other]) {
    const [line] = ranked([`pair ${name}`]);
    if (other === undefined) return send([line]);
    const where = (label, space, ending) =>
      h("button", { class: "button", onclick: () => (dialog.close(), send([line + ending])) }, label, h("small", {}, `builds on ${spaces[space].name}`));
    const dialog = openDialog(`Where did ${name}'s pair come from?`, [
      h("div", { class: "options" }, where("It was dealt", corner, ` @${corner}`), where("It came in play", other, "")),
      h("div", { class: "row end" }, closeButton("Cancel")),
    ]);
  }

  const buttons = position.players.map(({ name, hand }, seat) =>
    h(
      "button",
      {
        class: "button",
        "aria-label": `Pair for ${name}`,
        disabled: hand < 2,
        "data-repeats": isDeal && `pair-${seat}`,
        onclick: () => lay(name, sites[seat]),
      },
      token(colours[seat]),
      name,
    ),
  );
  const rank = h(
    "select",
    { id: "rank", "aria-label": "Rank of the next ask or pair (optional)" },
    h("option", { value: "" }, "Rank?"),
    ranks.map((each) => h("option", {}, each)),
  );
  const label = isDeal ? h("strong", {}, "Dealt a pair?") : h("span", { class: "muted" }, "Late pair");
  return h("div", { class: "row extras" }, label, buttons, rank);
}

/** Adds the chosen rank, if any. After a miss it is the rank asked for, and says nothing of the pair. */
function ranked(lines, outcome = "") {
  const takesRank = outcome.startsWith("miss") ? /^ask / : /^(ask|pair) /;
  return lines.map((line) => (takesRank.test(line) ? `${line} ${byId("rank").value}`.trim() : line));
}
