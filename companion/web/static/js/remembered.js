// Keeps what is typed and chosen in a form, in this browser, for the next visit.

import { keep, kept } from "./kept.js";

/**
 * Fills in the named fields as they were last left, and saves them at each change.
 * @param {HTMLFormElement} form @param {string} key
 * @returns {() => void} saves at once, after a script has changed a field
 */
export function remember(form, key) {
  setFields(form, new URLSearchParams(kept("localStorage", key) ?? []));
  const save = () => {
    const fields = [...new FormData(form)].map(([name, value]) => [name, `${value}`]);
    keep("localStorage", key, fields);
  };
  form.addEventListener("input", save);
  return save;
}

/**
 * A choice that the form does not offer is passed over.
 * @param {HTMLFormElement} form @param {URLSearchParams} values
 */
export function setFields(form, values) {
  for (const [name, value] of values) {
    const field = form.elements.namedItem(name);
    const isOffered = field instanceof HTMLSelectElement && [...field.options].some((option) => option.value === value);
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = true;
    else if (isOffered || field instanceof RadioNodeList || field instanceof HTMLInputElement) field.value = value;
  }
}

/** A check box that stays as it was left. @param {HTMLInputElement} box @param {string} key */
export function rememberSwitch(box, key) {
  box.checked = kept("localStorage", key) ?? box.checked;
  box.addEventListener("change", () => keep("localStorage", key, box.checked));
}
