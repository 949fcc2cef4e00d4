// What every page does: menus close, and a refusal that no page handled is shown as a toast.

import { ApiError } from "./api.js";
import { toast } from "./notices.js";

const openMenus = () => document.querySelectorAll(".menu[open]");

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof ApiError)) return;
  event.preventDefault();
  toast(event.reason.message);
});

addEventListener("click", (event) => {
  for (const menu of openMenus()) menu.open = menu.querySelector("summary").contains(event.target);
});

addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});
