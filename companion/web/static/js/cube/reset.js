// Before a rematch: the twists that take the cube back to the last game's opening, one at a time.

import { fill, h } from "../dom.js";
import { closeButton, openDialog } from "../notices.js";
import { Net } from "./net.js";
import { Solid } from "./solid.js";

/** Each frame is a cube and the `next` twist to make on it. The dialog closes with "done" after the last. */
export function showReset(frames) {
  const [solidBox, netBox] = [h("div", {}), h("div", {})];
  const [solid, net] = [new Solid(solidBox), new Net(netBox)];
  const text = h("p", { class: "instruction", role: "status" });
  const back = h("button", { class: "button", "data-steady": true, onclick: () => go(at - 1) }, "Back");
  const next = h("button", { class: "button primary", autofocus: true, "data-steady": true, onclick: () => go(at + 1) });
  let at = 0;

  function go(index) {
    if (index === frames.length) return dialog.close("done");
    if (index < 0) return;
    const twist = frames[(at = index)].next;
    const scene = { ...frames[at], marks: ".".repeat(54), arrows: twist ? [{ twist }] : [] };
    solid.show(scene);
    net.show(scene);
    if (twist) solid.hold(twist.face);
    const last = "That is all. Take off any markers that are still on.";
    fill(text, twist ? [`${at + 1} of ${frames.length - 1}: ${twist.text} `, h("code", {}, twist.name)] : last);
    back.disabled = at === 0;
    next.textContent = twist ? "Next" : "Done";
  }

  const content = [
    h("p", { class: "muted" }, "These twists lead back to how the cube began. You can play as well without them."),
    h("div", { class: "stage whole felt" }, solidBox, netBox),
    text,
    h("div", { class: "row end" }, closeButton("Cancel"), back, next),
  ];
  const dialog = openDialog("Reset the cube", content, { wide: true });
  go(0);
  return dialog;
}
