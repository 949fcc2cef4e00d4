// What every page does: menus close, the screen stays awake beside a refereed game, and
// a refusal that no page handled is shown as a toast.

import { ApiError, seated } from "./api.js";
import "./cube/awake.js";
import { byId } from "./dom.js";
import { toast } from "./notices.js";

const openMenus = () => document.querySelectorAll(".menu[open]");

// A tab that plays a seat keeps it from one page of its game to the next.
for (const link of document.querySelectorAll(".bar a.button:not([target])")) link.href = seated(link.href);

byId("back")?.addEventListener("click", () => history.back());
byId("back")?.toggleAttribute("hidden", !document.referrer);

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof ApiError)) return;
  event.preventDefault();
  toast(event.reason.message);
});

addEventListener("click", (event) => {
  if (event.target.closest(".menu label")) return;
  for (const menu of openMenus()) menu.open = menu.querySelector("summary").contains(event.target);
});

// A menu at the foot of the page opens below the screen.
addEventListener("toggle", ({ target }) => target.matches?.(".menu[open]") && target.lastElementChild.scrollIntoView({ block: "nearest" }), true);

addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});
