// Steps through a review by buttons, slider, arrow keys and links. The address always names the current stop.

import { byId, isShortcut } from "./dom.js";

const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };

export class Stepper {
  index = null;
  #stops;
  #onShow;
  #slider = byId("stepper").querySelector("input");
  #buttons = byId("stepper").querySelectorAll("[data-go]");

  /**
   * `stops` is a list of `{ id, label }`. A link to `#id` goes to that stop, and is marked while it is shown; so is
   * a link to the stop's optional `row`. `onShow(index, previousIndex)` draws it; `previousIndex` is null at first.
   */
  constructor(stops, onShow) {
    this.#stops = stops;
    this.#onShow = onShow;
    this.#slider.max = stops.length - 1;
    this.#slider.addEventListener("input", () => this.show(this.#slider.valueAsNumber));
    for (const button of this.#buttons)
      button.addEventListener("click", () => this.show(this.#target(button.dataset.go)));
    addEventListener("hashchange", () => this.show(this.#linked() ?? this.index));
    addEventListener("keydown", (event) => {
      if (!(event.key in KEYS && isShortcut(event))) return;
      event.preventDefault();
      this.show(this.#target(KEYS[event.key]));
    });
    this.show(this.#linked() ?? 0);
  }

  show(index) {
    const stop = this.#stops[index];
    const previous = this.index;
    if (!stop || index === previous) return;
    this.index = index;
    this.#slider.value = index;
    this.#slider.setAttribute("aria-valuetext", stop.label);
    for (const button of this.#buttons) button.disabled = this.#target(button.dataset.go) === index;
    this.#onShow(index, previous);
    markLinks(stop);
    // Last, because Safari throws when a dragged slider changes the address too often.
    history.replaceState(null, "", `#${stop.id}`);
  }

  /** Takes the stops of a game that has changed, and shows the one with that id, or else the last. */
  replace(stops, wanted) {
    const index = stops.findIndex(({ id }) => id === wanted);
    [this.#stops, this.index] = [stops, null];
    this.#slider.max = stops.length - 1;
    this.show(index < 0 ? stops.length - 1 : index);
  }

  #target(direction) {
    const last = this.#stops.length - 1;
    return { first: 0, previous: Math.max(this.index - 1, 0), next: Math.min(this.index + 1, last), last }[direction];
  }

  #linked() {
    const index = this.#stops.findIndex((stop) => `#${stop.id}` === location.hash);
    return index < 0 ? null : index;
  }
}

function markLinks({ id, row = id }) {
  for (const link of document.querySelectorAll('[aria-current="step"]')) link.removeAttribute("aria-current");
  for (const link of document.querySelectorAll(`a[href="#${id}"], a[href="#${row}"]`)) {
    link.setAttribute("aria-current", "step");
    // Only the list scrolls: scrollIntoView would also pull the position off a phone's screen.
    const list = link.closest(".log");
    if (!list) continue;
    const [inner, outer] = [link.getBoundingClientRect(), list.getBoundingClientRect()];
    list.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0));
  }
}
