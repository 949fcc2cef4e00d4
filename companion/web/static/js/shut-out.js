// The host's notice that a restart has shut this game's phones out.

import { onConnected, sayAlert } from "./alerts.js";
import { get, post } from "./api.js";
import { byId, h } from "./dom.js";

const TEXT = "Phones are shut out, because the companion was started again.";

const button = h("button", { class: "button primary", onclick: letIn }, "Let phones in");
const notice = h("div", { class: "offline shut-out", role: "alert" }, h("p", {}, TEXT), button);

/** @param {number} gameId */
export function watchForShutOutPhones(gameId) {
  onConnected(async ({ result }) => {
    /** @type {{ awaited: number[] } | null} */
    const phones = await get("/api/phones").catch(() => null);
    if (result || !phones?.awaited.includes(gameId)) return notice.remove();
    if (!notice.isConnected) sayAlert(TEXT);
    byId("offline")?.after(notice);
  });
}

/** @param {boolean} lan */
export async function setPhones(lan) {
  await post("/api/phones", { lan });
  notice.remove();
}

function letIn() {
  return setPhones(true);
}
