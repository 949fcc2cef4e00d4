// The camera's pictures of one ruling. They come as one JPEG with its squares side by side, and the last decided it.

import { h } from "../dom.js";
import { closeButton, openDialog } from "../notices.js";

/** @param {string} source @param {{ start?: number, isLarge?: boolean }} options @returns {HTMLElement} */
export function clip(source, { start = Infinity, isLarge = false } = {}) {
  const picture = h("img", { src: source, alt: "The cube as the camera saw it", onload: begin });
  const slider = h("input", { type: "range", "aria-label": "Moment of the clip", oninput: () => go(0) });
  /** @param {string} sign @param {string} label @param {number} by */
  const step = (sign, label, by) => h("button", { class: "button", "aria-label": label, onclick: () => go(by) }, sign);
  const controls = h(
    "div",
    { class: "stepper", hidden: true },
    step("‹", "Earlier picture", -1),
    slider,
    step("›", "Later picture", 1),
  );

  function begin() {
    const last = Math.round(picture.naturalWidth / picture.naturalHeight) - 1;
    Object.assign(slider, { max: last }).value = Math.min(start, last);
    controls.hidden = !last;
    go(0);
  }

  /** @param {number} by */
  function go(by) {
    slider.value = slider.valueAsNumber + by;
    picture.style.objectPosition = `${(100 * slider.value) / (Number(slider.max) || 1)}% 0`;
  }

  function enlarge() {
    const large = clip(source, { start: slider.valueAsNumber, isLarge: true });
    openDialog("As the camera saw it", [large, h("div", { class: "row end" }, closeButton("Close"))], { wide: true });
  }

  const frame = isLarge ? picture : h("button", { class: "enlarge", title: "Enlarge", onclick: enlarge }, picture);
  return h("div", { class: "clip" }, frame, controls);
}
