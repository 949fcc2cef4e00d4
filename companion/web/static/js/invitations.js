// The host's dialogs of QR codes, and the switch in them that lets phones in and shuts them out.

import { get, post } from "./api.js";
import { fill, h } from "./dom.js";
import { closeButton, openDialog } from "./notices.js";
import { setPhones } from "./shut-out.js";

/**
 * @typedef {{place: string, path: string, url: string | null, qr: string | null}} Code `qr` is a picture's address,
 *   null while no phone could reach this computer.
 * @typedef {object} Invitations
 * @property {boolean} lan Whether phones are let in.
 * @property {string[]} addresses
 * @property {string | null} address The one that the codes lead to.
 * @property {(Code & {seat: number | null, name: string})[]} invitations
 * @property {Code | null} camera
 * @property {Code} room
 */

export const CAMERA_CAPTION = "Films this game for the referee, and can do nothing else. It needs no app.";
const RENEWED = "The code is new. Any phone that came in by the old one is shut out.";
const PAST_THE_WARNING = {
  Chrome: "Advanced, then Proceed",
  Safari: "Show Details, visit this website, then Visit Website",
  Firefox: "Advanced, then Accept the Risk and Continue",
};

/**
 * Shows the code that makes a phone the game's camera.
 * @param {number | string} gameId
 */
export function showCameraInvitation(gameId) {
  return showCodes(
    gameId,
    "Use a phone as the camera",
    ({ camera }, renew) => camera && codeFigure(camera, "the camera", CAMERA_CAPTION, renew),
  );
}

/**
 * One code, with what the phone's browser will ask beside it.
 * @param {Code} code @param {string} name @param {string} caption
 * @param {(place: string) => unknown} renew @param {Node} [link] goes beside the button that renews it
 */
export function codeFigure({ qr, place }, name, caption, renew, link) {
  const again = h("button", { class: "button quiet", onclick: () => renew(place) }, "Renew this code");
  const figure = h(
    "figure",
    { class: "invitation" },
    qr && h("img", { src: qr, alt: `QR code for ${name}` }),
    h("figcaption", {}, caption),
  );
  return h("div", { class: "code" }, figure, qr && browserWarning(), h("div", { class: "row" }, link, again));
}

function browserWarning() {
  const ways = Object.entries(PAST_THE_WARNING).map(([browser, taps]) => [h("dt", {}, browser), h("dd", {}, taps)]);
  return h(
    "div",
    { class: "stack small walk-through" },
    h("p", {}, h("strong", {}, "The phone will warn once that the connection is not private. To go on, tap:")),
    h("dl", {}, ways),
    h("p", { class: "muted" }, "It is encrypted, by a certificate that this computer made and no authority has signed."),
  );
}

/**
 * @param {number | string} gameId
 * @param {string} title
 * @param {(found: Invitations, renew: (place: string) => unknown) => unknown} draw Builds the codes' elements, again
 *   whenever they change.
 * @returns {Promise<HTMLDialogElement>}
 */
export async function showCodes(gameId, title, draw) {
  const route = `/api/games/${gameId}/invitations`;
  const body = h("div", { class: "stack" });
  const done = closeButton("Done");
  done.autofocus = true; // so that a stray Enter opens nothing to the network
  let address = "";

  async function load(wanted = address) {
    /** @type {Invitations} */
    const found = await get(`${route}?address=${(address = wanted)}`);
    const shutOut = h("button", { class: "button", onclick: () => change(setPhones(false)) }, "Shut phones out");
    fill(
      body,
      found.lan ? advice(found) : offer(() => change(setPhones(true))),
      draw(found, (place) => change(post(`${route}/${place}`), RENEWED)),
      found.addresses.length > 1 && addressPicker(found, load),
      h("div", { class: found.lan ? "row spread" : "row end" }, found.lan && shutOut, done),
    );
  }

  /** A toast would lie behind the dialog. @param {Promise<unknown>} asked @param {string} [outcome] */
  async function change(asked, outcome) {
    const problem = await asked.then(
      () => null,
      (/** @type {Error} */ error) => error.message,
    );
    if (!problem) await load();
    body.querySelector("[role=alert]")?.remove();
    const text = problem ?? outcome;
    if (text) body.prepend(h("p", { class: `notice ${problem ? "danger" : "good"}`, role: "alert" }, text));
    done.focus({ preventScroll: true });
    body.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  await load();
  return openDialog(title, body, { wide: true });
}

/** @param {() => unknown} letIn */
function offer(letIn) {
  return [
    h(
      "p",
      {},
      "Phones are shut out. Once they are let in, each can reach only the place whose code it scans. ",
      "If this computer's firewall asks, allow the companion on private networks.",
    ),
    h("button", { class: "button primary", onclick: letIn }, "Let phones in"),
  ];
}

/** @param {Invitations} found */
function advice({ address }) {
  return address
    ? h("p", { class: "muted" }, "Put the phone on the same network as this computer, and scan the code.")
    : h("p", { class: "notice warning" }, "This computer is not on a network, so phones cannot reach it.");
}

/**
 * @param {Invitations} found
 * @param {(address: string) => unknown} choose
 */
function addressPicker({ addresses, address }, choose) {
  const options = addresses.map((each) => h("option", { selected: each === address }, each));
  const picker = h("select", {}, options);
  picker.addEventListener("change", () => choose(picker.value));
  return h("label", { class: "field" }, "If phones cannot connect, try another address", picker);
}
