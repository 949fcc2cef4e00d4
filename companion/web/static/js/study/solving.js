// Solving one puzzle. The server judges each move and chooses the replies.

import { get } from "../api.js";
import { setScheme } from "../cube/scheme.js";
import { Picker } from "../cube/picker.js";
import { showStanding } from "../cube/scoreboard.js";
import { Stage, focusOf, openCells } from "../cube/stage.js";
import { byId, fill, h } from "../dom.js";

/** @typedef {{ game: number, turn: number, name: string }} Origin */
/** @typedef {{ move: string, frames: any[], after: any }} Story a turn, as the stage acts it out */
/** @typedef {{ onNext: (name: string) => void, onSolved: (name: string) => void }} Listeners */

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (byId(id));

/** @type {(label: string, onclick: () => unknown, look?: string) => HTMLElement} */
const button = (label, onclick, look = "") => h("button", { class: `button ${look}`, onclick }, label);

export class Solving {
  #listeners;
  #stage = new Stage((/** @type {number} */ cell) => this.#picker.pick(cell, this.#position, null));
  /** @type {Picker} */
  #picker = new Picker(this.#stage, {
    verb: "Play",
    waysAddress: (/** @type {number} */ cell) => this.#address(`ways/${cell}`),
    onConfirm: (/** @type {Story} */ story) => this.#play(story),
    onCancel: () => this.#offer(),
  });
  #name = "";
  /** @type {any} */
  #puzzle = null;
  /** @type {Story[]} the right moves so far, with their replies */
  #line = [];
  #wasShown = false;
  #asked = 0; // counts questions to the server, so that an answer that was overtaken is dropped

  /** @param {Listeners} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  /** @param {string} name */
  async start(name) {
    const asked = ++this.#asked;
    this.#name = name;
    this.#picker.close();
    const puzzle = await get(`/api/puzzles/${encodeURIComponent(name)}`).catch((error) => ({ error }));
    if (asked !== this.#asked) return;
    if (puzzle.error) {
      this.#say("That puzzle cannot be shown", [puzzle.error.message], [this.#nextButton("primary")], "warning");
      return;
    }
    [this.#puzzle, this.#wasShown] = [puzzle, false];
    setScheme(puzzle.scheme);
    const { origin } = puzzle;
    const review = origin && `/cube/${origin.game}/review#turn-${origin.turn}`;
    fill(element("title"), puzzle.title);
    fill(element("origin"), origin ? h("a", { href: review }, `Game ${origin.game}, turn ${origin.turn}`) : `No. ${name}`);
    this.#begin();
  }

  get #position() {
    return this.#line.at(-1)?.after ?? this.#puzzle.position;
  }

  #begin() {
    const { position, task, house_rules: houseRules } = this.#puzzle;
    this.#asked++;
    this.#line = [];
    this.#offer();
    this.#say(position.text, [task, ...houseRules], [this.#solutionButton(), this.#nextButton("quiet")]);
  }

  #offer() {
    const position = this.#position;
    this.#stage.show({ ...position, pickable: openCells(position) });
    if (position.must_play) this.#stage.solid.reveal(position.must_play);
    this.#showScore(position);
  }

  /** @param {Story} story */
  async #play(story) {
    const asked = ++this.#asked;
    const { outcome, text, reply } = await get(this.#address("verdict", story));
    if (asked !== this.#asked) return;
    this.#picker.close();
    const said = [this.#wasShown && story.frames[0].text, text];
    if (outcome === "right") {
      this.#line = [story, reply];
      this.#say(this.#wasShown ? "The solution" : "Right", said, [this.#solutionButton()], "good");
    } else if (outcome === "wrong") {
      const buttons = [button("Try again", () => this.#begin(), "primary"), this.#solutionButton(), this.#nextButton("quiet")];
      this.#say("That is not it", said, buttons, "danger");
    } else {
      if (!this.#wasShown) this.#listeners.onSolved(this.#name);
      this.#say(this.#wasShown ? "The solution" : "Solved", said, [this.#nextButton("primary")], "good");
    }
    const { frames, after } = reply ?? story;
    const ending = outcome === "right" ? { pickable: openCells(after) } : { face: focusOf(frames.at(-1)) };
    const scene = { ...frames.at(-1), must_play: after.must_play, ...ending };
    this.#showScore(after);
    if (reply || this.#wasShown) await this.#stage.actOut(reply ?? story, scene);
    else this.#stage.show(scene);
  }

  /** Puts the right move before the solver as if they had tapped it, so that they can watch it and then play it. */
  async #showSolution() {
    const asked = ++this.#asked;
    const { story } = await get(this.#address("solution"));
    if (asked !== this.#asked) return;
    this.#wasShown = true;
    this.#offer();
    this.#say(this.#position.text, [this.#puzzle.task], [this.#solutionButton(), this.#nextButton("quiet")]);
    await this.#picker.pick(story.frames[0].cell, this.#position, null, story.move);
  }

  /**
   * @param {string} route
   * @param {Story[]} more moves after the line so far
   */
  #address(route, ...more) {
    const query = new URLSearchParams([...this.#line, ...more].map(({ move }) => ["move", move]));
    return `/api/puzzles/${encodeURIComponent(this.#name)}/${route}?${query}`;
  }

  /** @param {any} position */
  #showScore(position) {
    showStanding(this.#puzzle.names, position, Number(this.#puzzle.rules.faces));
  }

  #solutionButton() {
    return button("Show the solution", () => this.#showSolution());
  }

  /** @param {string} look */
  #nextButton(look) {
    return button("Next puzzle", () => this.#listeners.onNext(this.#name), look);
  }

  /**
   * @param {string} heading
   * @param {(string | false)[]} sentences
   * @param {HTMLElement[]} buttons
   */
  #say(heading, sentences, buttons, tone = "") {
    const hadFocus = element("task").contains(document.activeElement);
    element("task").dataset.tone = tone;
    fill(element("heading"), heading);
    fill(element("story"), h("p", {}, sentences.filter(Boolean).join(" ")), h("div", { class: "row" }, buttons));
    if (hadFocus || tone) element("heading").focus({ preventScroll: true });
  }
}
