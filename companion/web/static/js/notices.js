// Toasts and dialogs.

import { byId, h } from "./dom.js";

const TOAST_MS = 6000;

export function toast(text) {
  const element = h("p", { class: "toast" }, text);
  byId("toasts").replaceChildren(element);
  setTimeout(() => element.remove(), TOAST_MS);
}

/** Shows a modal dialog, which is removed when it closes. */
export function openDialog(title, content, { wide = false } = {}) {
  const dialog = h(
    "dialog",
    { class: wide && "wide", "aria-label": title, onclose: () => dialog.remove() },
    h("div", { class: "stack" }, h("h2", {}, title), content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export const closeButton = (label) =>
  h("button", { class: "button", type: "button", onclick: (event) => event.target.closest("dialog").close() }, label);

/** Resolves to whether the user agreed to something that cannot be undone. */
export function confirmed(title, explanation, verb) {
  const agree = h("button", { class: "button danger primary", onclick: () => dialog.close("yes") }, verb);
  const buttons = h("div", { class: "row end" }, closeButton("Cancel"), agree);
  const dialog = openDialog(title, [h("p", {}, explanation), buttons]);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
