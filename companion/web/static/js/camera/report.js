// "It got this wrong": saves a report on this computer, and lets the players look through its pictures.

import { post } from "../api.js";
import { h } from "../dom.js";
import { closeButton, openDialog } from "../notices.js";

/** @typedef {{ path: string, url: string, pictures: string[] }} Report */

/** @param {string} route */
export async function saveReport(route) {
  /** @type {Report} */
  const { path, url, pictures } = await post(route);
  openDialog("The report is saved", [
    h(
      "p",
      {},
      "Nothing has been sent. The file holds the pictures below, the colours that were measured, and the game's log " +
        "with your names. Send it to whoever looks after the companion, and say what really happened.",
    ),
    pictures.length ? flipBook(pictures) : h("p", { class: "notice" }, "No cube was found, so it holds no pictures."),
    h("p", { class: "muted small report-path" }, path),
    h("div", { class: "row end" }, closeButton("Done"), h("a", { class: "button primary", href: url }, "Save a copy")),
  ]);
}

/** @param {string[]} pictures */
function flipBook(pictures) {
  const last = pictures.length - 1;
  const picture = h("img", { src: pictures[last], alt: "The cube as the camera saw it" });
  const caption = h("figcaption", { class: "muted small" });
  const slider = h("input", { type: "range", min: 0, max: last, value: last, "aria-label": "Picture", oninput: show });

  function show() {
    picture.src = pictures[slider.valueAsNumber];
    caption.textContent = `Picture ${slider.valueAsNumber + 1} of ${pictures.length}`;
  }

  show();
  return h("figure", { class: "flip-book" }, picture, slider, caption);
}
