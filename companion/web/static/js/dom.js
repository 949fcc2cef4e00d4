// Builds elements. Strings always become text nodes, so a name can never turn into markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

/** `h("button", { class: "button", onclick, disabled: false, style: { "--x": 1 } }, "Text", child)` */
export const h = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) => build(document.createElementNS(SVG, tag), attributes, children);

export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `/static/icons.svg#${name}` }));

/** Replaces an element's children. Arrays are flattened; null, undefined and false are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (!isPresent(value)) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    // The content security policy forbids style attributes, but not styles set from a script.
    else if (name === "style") Object.entries(value).forEach((entry) => element.style.setProperty(...entry));
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Whether a key press is free to be a shortcut: not typing, not in a dialog, and not the browser's own. */
export function isShortcut(event) {
  const busy = event.target.closest?.("input, select, textarea") || document.querySelector("dialog[open]");
  return !(busy || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented);
}
