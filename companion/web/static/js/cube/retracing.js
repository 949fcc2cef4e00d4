// Turns that the referee worked out reach the log in a rush. They are told as one piece of news.

import { NAMES } from "./scheme.js";

/** @param {import("./types.js").Row[]} rows in order @param {Record<string, string>} names */
export function retold(rows, names) {
  const count = rows.filter((row) => row.retraced).length;
  const last = rows.findLastIndex((row) => row.type !== "found");
  const taken = rows.slice(0, last).flatMap((row) => Object.entries(row.took));
  return [
    `I worked out ${count === 1 ? "a turn" : `${count} turns`} that I did not see.`,
    ...taken.map(([face, player]) => `${names[player]} takes ${NAMES[face]}.`),
    ...rows.slice(last).map((row) => row.spoken).reverse(),
  ];
}
