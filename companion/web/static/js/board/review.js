// The review page: the board after any turn.

import { get } from "../api.js";
import { byId, fill, h } from "../dom.js";
import { gamePath } from "../live-game.js";
import { Stepper } from "../stepper.js";
import { hand, token } from "./art.js";
import { Board } from "./board.js";
import { drawChart } from "./chart.js";
import { story, turnRow } from "./turn-log.js";

async function load() {
  const { review, players } = await get(`${gamePath}/review`);
  const { turns, colours } = review;
  const stops = turns.map(({ turn }) => ({
    id: `turn-${turn}`,
    label: turn ? `Turn ${turn} of ${turns.length - 1}` : "The deal",
  }));
  const board = new Board(byId("board"), review);
  const moveCursor = drawChart(byId("chart"), review, (turn) => stepper.show(turn));
  fill(
    byId("log"),
    turns.map((turn, index) => turnRow(turn, colours, `#${stops[index].id}`)),
  );

  const stepper = new Stepper(stops, (index) => {
    const { position, mover, hands } = turns[index];
    byId("heading").textContent = stops[index].label;
    fill(byId("story"), story(turns[index], colours));
    board.show(position, mover, "moved");
    moveCursor(index);
    const open = hands?.map((cards, seat) =>
      h(
        "div",
        { class: "row", role: "group", "aria-label": `${players[seat]}'s hand` },
        token(colours[seat]),
        hand(cards),
      ),
    );
    fill(byId("hands"), open).hidden = !hands;
  });
}

load();
