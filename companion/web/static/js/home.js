// The list of games.

import { get, post, remove, upload } from "./api.js";
import { byId, fill, h, icon } from "./dom.js";
import { confirmed, toast } from "./notices.js";
import { guardTaps } from "./taps.js";

const EXPORTS = {
  html: "Export a replay for a friend",
  json: "Export the whole game (JSON)",
  record: "Export the record (moves only)",
  csv: "Export CSV",
};
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const together = new Intl.ListFormat("en-GB");

let shown = [];

async function load({ older = false } = {}) {
  const { games, more } = await get(older && shown.length ? `/api/games?before=${shown.at(-1).id}` : "/api/games");
  byId("older").hidden = !more;
  show(older ? [...shown, ...games] : games);
}

function show(games) {
  shown = games;
  fill(byId("games"), games.map((game) => (game.damaged ? damagedRow(game) : row(game))));
  byId("empty").hidden = games.length > 0 || !byId("older").hidden;
}

function row(game) {
  const page = `/${game.game}/${game.id}`;
  const turns = game.turns === 1 ? "1 turn" : `${game.turns} turns`;
  const result = h("span", { class: `badge ${game.result ? "good" : "warning"}` }, game.result ?? "Unfinished");
  const about = h(
    "div",
    { class: "game-about" },
    h("h3", {}, together.format(game.players), " ", result),
    h(
      "p",
      { class: "muted small" },
      game.title && [h("strong", {}, game.title), " · "],
      `No. ${game.id} · ${game.game} game · ${turns} · ${when.format(new Date(game.started))}`,
    ),
  );
  const resumable = game.mode !== "demo" && (game.mode !== "video" || game.turns > 0);
  const actions = h(
    "div",
    { class: "row" },
    game.result
      ? h("button", { class: "button quiet", onclick: () => rematch(game) }, "Rematch")
      : resumable && h("a", { class: "button primary", href: page }, "Resume"),
    h("a", { class: "button", href: `${page}/review` }, "Review"),
    menu(game, page),
  );
  return h("li", { class: "game" }, icon(game.game), about, actions);
}

function damagedRow(game) {
  const badge = h("span", { class: "badge danger" }, "Damaged");
  const title = h("h3", {}, together.format(game.players) || `Game ${game.id}`, " ", badge);
  const advice = h("p", { class: "muted small" }, `No. ${game.id} · restore it from a backup, or delete it`);
  const actions = h(
    "div",
    { class: "row" },
    h("a", { class: "button", href: "/backup" }, "Restore"),
    h("button", { class: "button quiet danger", onclick: () => discard(game) }, icon("trash"), "Delete"),
  );
  return h("li", { class: "game" }, icon("close"), h("div", { class: "game-about" }, title, advice), actions);
}

function menu(game, page) {
  const labels = game.dealt && !game.result ? { ...EXPORTS, json: "Export JSON (no cards until the end)" } : EXPORTS;
  const items = [
    game.result
      ? h("a", { class: "button quiet", href: page }, icon("play"), "Open the table")
      : h("button", { class: "button quiet", onclick: () => rematch(game) }, icon("repeat"), "Rematch"),
    Object.entries(labels).map(([form, label]) =>
      h("a", { class: "button quiet", href: `/api/games/${game.id}/export/${form}` }, icon("download"), label),
    ),
    h("button", { class: "button quiet danger", onclick: () => discard(game) }, icon("trash"), "Delete"),
  ];
  const summary = h("summary", { class: "button quiet", "aria-label": `More for game ${game.id}` }, icon("more"));
  return h("details", { class: "menu" }, summary, h("div", { class: "menu-items" }, items));
}

async function rematch(game) {
  const next = await post(`/api/games/${game.id}/rematch`);
  location.assign(`/${next.game}/${next.id}`);
}

async function discard(game) {
  const subject = game.damaged ? "What is left of it" : `The ${game.game} game of ${together.format(game.players)}`;
  const explanation = `${subject} will be gone for good.`;
  if (!(await confirmed(`Delete game ${game.id}?`, explanation, "Delete"))) return;
  await remove(`/api/games/${game.id}`);
  show(shown.filter((other) => other !== game));
}

async function importRecords(files) {
  const problems = [];
  for (const file of files) {
    try {
      const game = await upload(`/api/import?name=${encodeURIComponent(file.name)}`, file);
      if (game.new) toast(`${file.name} is now game ${game.id}.`);
      problems.push(...game.warnings.map((text) => h("p", { class: "notice warning" }, text)));
    } catch (error) {
      const text = error.message.startsWith(file.name) ? error.message : `${file.name}: ${error.message}`;
      problems.push(h("p", { class: "notice danger" }, text));
    }
  }
  fill(byId("problems"), problems).hidden = !problems.length;
  await load();
}

guardTaps();
byId("older").addEventListener("click", () => load({ older: true }));
byId("import").addEventListener("click", () => byId("records").click());
byId("records").addEventListener("change", ({ target }) => {
  importRecords([...target.files]);
  target.value = "";
});
// The back button may restore this page with a list from before the game that was just played.
addEventListener("pageshow", (event) => event.persisted && load());
load();
