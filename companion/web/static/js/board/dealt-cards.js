// With dealt cards: a player's own hand, and the choices of an ask, a draw and a toll.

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

/** `act(action)` sends a whole action. */
export function dutyPrompt({ players, view }, act) {
  const { kind } = view.prompt.duty;
  if (kind === "ask") return askPrompt(view, act);
  const labels = {
    draw: ["Draw a card", "Do not draw"],
    toll: [`Take a card from ${players[view.position.mover]}`, "Waive the toll"],
  }[kind];
  const buttons = [kind, "skip"].map((line, index) =>
    h(
      "button",
      { class: `button ${index ? "" : "primary"}`, "data-outcome": line, onclick: () => act({ lines: [line] }) },
      labels[index],
    ),
  );
  return h("div", { class: "options" }, buttons);
}

/** The ranks that the player holds come first. */
function askPrompt({ prompt: { offers }, position, ranks, rules, hand: cards }, act) {
  const pass = h("button", { class: "button quiet", onclick: () => act({ lines: ["skip"] }) }, "Do not ask");
  if (rules.ask === "held" && !cards)
    return [h("p", {}, "Only a rank in hand may be asked for, so ask on your own phone."), pass];
  const held = new Set(cards?.map(rankOf));
  const inOrder = [...held, ...ranks.filter((rank) => rules.ask === "any" && !held.has(rank))];
  const questions = offers.map(({ opponent }) => {
    const title = `Ask ${position.players[opponent].name} for`;
    const buttons = inOrder.map((rank) =>
      h(
        "button",
        {
          class: `button ${held.has(rank) ? "primary" : ""}`,
          "data-rank": rank,
          onclick: () => act({ ask: { opponent, rank } }),
        },
        rank,
      ),
    );
    return [h("h3", {}, title), h("div", { class: "ranks", role: "group", "aria-label": title }, buttons)];
  });
  return [questions, pass];
}
