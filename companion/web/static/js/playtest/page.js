// The Playtest page: starts a comparison, and watches it while the server plays.

import { get, post, remove } from "../api.js";
import { byId, fill } from "../dom.js";
import { whole } from "./figures.js";
import { form, readPlan, restorePlan } from "./form.js";
import { showRanking } from "./ranking.js";
import { showResults } from "./results.js";

/** @typedef {import("./figures.js").Report} Report */

const ADDRESS = "/api/playtest";
const POLL_MS = 600;

const stopButton = /** @type {HTMLButtonElement} */ (byId("stop"));
const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
const status = /** @type {HTMLElement} */ (byId("status"));
const problem = /** @type {HTMLElement} */ (byId("problem"));

/** @type {Promise<Report> | undefined} */
let awaited;

/**
 * Shows a request's report, unless a later request has been made meanwhile, and asks again while games remain.
 * @param {Promise<Report>} request
 */
async function watch(request) {
  awaited = request;
  try {
    const report = await request;
    if (awaited !== request) return;
    show(report);
    if (report.state === "running") setTimeout(() => awaited === request && watch(get(ADDRESS)), POLL_MS);
  } catch (error) {
    if (awaited === request) showProblem(/** @type {Error} */ (error).message);
  }
}

/** @param {Report} report */
function show(report) {
  const { state, played, total } = report;
  const running = state === "running";
  stopButton.disabled = !running;
  progress.hidden = !running;
  progress.value = running ? played / total : 0;
  showProblem(report.error);
  status.ariaBusy = String(running); // a screen reader waits for the end, and does not read out every count
  fill(status, statusOf(report));
  showResults(report);
  showRanking(report);
}

/** @param {Report} report */
function statusOf({ state, played, total }) {
  if (state === "idle") return "";
  if (state === "finished") return `Played ${whole(total)} games.`;
  return `${state === "running" ? "Playing:" : "Stopped after"} ${whole(played)} of ${whole(total)} games.`;
}

/** @param {string | null} message */
function showProblem(message) {
  problem.hidden = !message;
  fill(problem, message);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  watch(post(ADDRESS, { ...readPlan(), ...(event.submitter?.id === "rank" && { rules: null }) }));
});
stopButton.addEventListener("click", () => watch(remove(ADDRESS)));

watch(
  get(ADDRESS).then((report) => {
    if (report.figures?.length) restorePlan(report);
    return report;
  }),
);
