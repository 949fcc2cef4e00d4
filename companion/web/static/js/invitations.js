// The host's dialogs of QR codes, and the switch in them that lets phones in and shuts them out.

import { get, post } from "./api.js";
import { fill, h } from "./dom.js";
import { closeButton, openDialog } from "./notices.js";

/**
 * @typedef {{path: string, url: string | null, qr: string | null}} Code `qr` is a picture's address, null while no
 *   phone could reach this computer.
 * @typedef {object} Invitations
 * @property {boolean} lan Whether phones are let in.
 * @property {string[]} addresses
 * @property {string | null} address The one that the codes lead to.
 * @property {(Code & {seat: number | null, name: string})[]} invitations
 * @property {Code | null} camera
 */

export const CAMERA_CAPTION = "Films this game for the referee, and can do nothing else. It needs no app.";

/**
 * Shows the code that makes a phone the game's camera.
 * @param {number | string} gameId
 */
export function showCameraInvitation(gameId) {
  return showCodes(gameId, "Use a phone as the camera", ({ camera }) =>
    h(
      "figure",
      { class: "invitation" },
      camera?.qr && h("img", { src: camera.qr, alt: "QR code for the camera" }),
      h("figcaption", {}, CAMERA_CAPTION),
    ),
  );
}

/**
 * @param {number | string} gameId
 * @param {string} title
 * @param {(found: Invitations) => unknown} draw Builds the codes' elements, again whenever they change.
 * @returns {Promise<HTMLDialogElement>}
 */
export async function showCodes(gameId, title, draw) {
  const body = h("div", { class: "stack" });
  const done = closeButton("Done");
  done.autofocus = true; // so that a stray Enter opens nothing to the network

  async function load(wanted = "") {
    /** @type {Invitations} */
    const found = await get(`/api/games/${gameId}/invitations?address=${wanted}`);
    const shutOut = h("button", { class: "button", onclick: () => turn(false) }, "Shut phones out");
    fill(
      body,
      found.lan ? advice(found) : offer(() => turn(true)),
      draw(found),
      found.addresses.length > 1 && addressPicker(found, load),
      h("div", { class: found.lan ? "row spread" : "row end" }, found.lan && shutOut, done),
    );
  }

  /** @param {boolean} lan */
  async function turn(lan) {
    try {
      await post("/api/phones", { lan });
    } catch (error) {
      // A toast would lie behind the dialog.
      body.querySelector("[role=alert]")?.remove();
      body.prepend(h("p", { class: "notice danger", role: "alert" }, /** @type {Error} */ (error).message));
      return;
    }
    await load();
    done.focus();
  }

  await load();
  return openDialog(title, body);
}

/** @param {() => unknown} letIn */
function offer(letIn) {
  return [
    h(
      "p",
      {},
      "Phones are shut out. Let them in only on a network that you trust. ",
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
