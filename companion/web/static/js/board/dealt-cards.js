// With dealt cards: a player's own hand, and the choice of a rank to ask for.

import { byId, fill, h } from "../dom.js";
import { hand, rankOf } from "./art.js";

export function showHand({ seat, players, view }, previous) {
  const held = previous?.view.hand ?? view.hand;
  const cards = view.hand.length
    ? hand(
        view.hand,
        view.hand.filter((card) => !held.includes(card)),
      )
    : h("p", {}, "No cards.");
  fill(byId("hand"), h("h2", { class: "eyebrow" }, `${players[seat]}, your hand`), cards).hidden = false;
}

/** `act(action, event)` sends a whole action. The ranks that the player holds come first. */
export function askPrompt({ prompt: { offers }, position, ranks, hand: cards }, act) {
  const held = new Set(cards?.map(rankOf));
  const inOrder = [...held, ...ranks.filter((rank) => !held.has(rank))];
  const questions = offers.map(({ opponent }) => {
    const title = `Ask ${position.players[opponent].name} for`;
    const buttons = inOrder.map((rank) =>
      h(
        "button",
        {
          class: `button ${held.has(rank) ? "primary" : ""}`,
          onclick: (event) => act({ ask: { opponent, rank } }, event),
        },
        rank,
      ),
    );
    return [h("h3", {}, title), h("div", { class: "ranks", role: "group", "aria-label": title }, buttons)];
  });
  return [
    questions,
    h("button", { class: "button quiet", onclick: (event) => act({ lines: ["skip"] }, event) }, "Do not ask"),
  ];
}
