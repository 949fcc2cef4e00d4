// Pairs by turn: a stepped line for each player, marked with their shape at every pair.

import { fill, svg } from "../dom.js";
import { shape } from "./art.js";

const [WIDTH, HEIGHT] = [320, 140]; // never drawn smaller than this, so its text stays legible
const PLOT = { left: 24, right: WIDTH - 12, top: 12, bottom: HEIGHT - 24 };
const APART = 2.6; // keeps level players' lines from hiding each other

/** Draws the chart, calls `onPick(turn)` on a click, and returns a function that moves its cursor to a turn. */
export function drawChart(root, { turns, colours, rules: { pairs: toWin } }, onPick) {
  const levels = [...Array(Number(toWin) + 1).keys()];
  const last = Math.max(turns.length - 1, 1);
  const x = (turn) => PLOT.left + (turn / last) * (PLOT.right - PLOT.left);
  const y = (pairs) => PLOT.bottom - (pairs / levels.at(-1)) * (PLOT.bottom - PLOT.top);

  const rules = levels.map((pairs) => [
    svg("path", { class: "rule", d: `M${PLOT.left} ${y(pairs)}H${PLOT.right}` }),
    svg("text", { x: 6, y: y(pairs) }, pairs),
  ]);
  const every = 10 * Math.ceil(last / 80);
  const ticks = turns
    .filter(({ turn }) => turn % every === 0)
    .map(({ turn }) => svg("text", { x: x(turn), y: HEIGHT - 7 }, turn));

  const series = colours.map((colour, seat) => {
    const counts = turns.map(({ position }) => position.players[seat].pairs.length);
    const level = (turn) => y(counts[turn]) + (seat - (colours.length - 1) / 2) * APART;
    const changes = [...counts.keys()].filter((turn) => counts[turn] !== counts[turn - 1]);
    const path = `M${x(0)} ${level(0)}${changes.map((turn) => `H${x(turn)}V${level(turn)}`).join("")}H${x(last)}`;
    const marks = changes.map((turn) =>
      shape(colour, { transform: `translate(${x(turn)} ${level(turn)}) scale(0.55)` }),
    );
    return svg("g", { "data-colour": colour }, svg("path", { class: "series", d: path }), marks);
  });

  function pick(event) {
    const box = chart.getBoundingClientRect();
    const along = (((event.clientX - box.left) / box.width) * WIDTH - PLOT.left) / (PLOT.right - PLOT.left);
    onPick(Math.round(Math.min(Math.max(along, 0), 1) * last));
  }

  const cursor = svg("path", { class: "cursor" });
  const totals = turns
    .at(-1)
    .position.players.map(({ name, pairs }) => `${name} ${pairs.length}`)
    .join(", ");
  const attributes = {
    class: "chart",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": `Pairs at the end: ${totals}`,
  };
  const chart = svg("svg", { ...attributes, onclick: pick }, rules, ticks, cursor, series);
  fill(root, chart);
  return (turn) => cursor.setAttribute("d", `M${x(turn)} ${PLOT.top - 6}V${PLOT.bottom + 6}`);
}
