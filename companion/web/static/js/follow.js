// Keeps a page in step with a game. A browser's tabs share six connections to a host, so only a visible tab holds a
// stream, and the server gives a browser only a few. Further tabs poll.

import { sayAlert, sayConnected, sayGone } from "./alerts.js";
import { get, seated } from "./api.js";
import { byId } from "./dom.js";

const RETRY_MS = 1500;
const SILENCE_MS = 25_000; // the server pings every 10 s
const STOPPED_AFTER = 2; // failures in a row; one may be a phone waking up
const GONE = {
  "not-found": "This game has been deleted.",
  forbidden: "This game has been deleted, or this device is no longer let in.",
};

const hiddenFollowing = Object.assign(new EventTarget(), { wanted: false });

/** For a tab that goes on filming in the background, and so must go on hearing the referee. */
export function followWhileHidden(wanted) {
  hiddenFollowing.wanted = wanted;
  if (document.hidden) hiddenFollowing.dispatchEvent(new Event("change"));
}

/** Calls `onSnapshot` with the game now, at each change, and after any sleep or break in the connection. */
export function follow(path, onSnapshot) {
  let source = null;
  let timer = null;
  let failures = 0;
  let isConnected = false;

  function later(job, delay) {
    clearTimeout(timer);
    timer = setTimeout(job, delay);
  }

  function hangUp() {
    clearTimeout(timer);
    source?.close();
    isConnected = false;
  }

  function connect() {
    hangUp();
    if (document.hidden && !hiddenFollowing.wanted) return;
    source = new EventSource(seated(`${path}/events?browser=${browserName()}`));
    source.addEventListener("message", (event) => {
      later(poll, SILENCE_MS);
      receive(JSON.parse(event.data));
    });
    source.addEventListener("ping", () => later(poll, SILENCE_MS));
    source.addEventListener("error", poll);
    later(poll, SILENCE_MS);
  }

  // A stream cannot say why it failed. A plain request can, and it keeps the page going when streams run out.
  async function poll() {
    hangUp();
    later(connect, RETRY_MS);
    await get(path).then(receive, (error) => {
      if (error.code === "no-game") location.reload(); // the page that takes its place says why
      if (error.code in GONE) {
        hangUp();
        sayGone();
      }
      if (error.code === "offline" && ++failures === STOPPED_AFTER) sayAlert("The companion has stopped.");
      warn(GONE[error.code] ?? error.message);
    });
  }

  function receive(snapshot) {
    warn("");
    if (failures >= STOPPED_AFTER) sayAlert("The companion is back.");
    onSnapshot(snapshot);
    if (!isConnected) sayConnected(snapshot);
    [failures, isConnected] = [0, true];
  }

  document.addEventListener("visibilitychange", connect);
  hiddenFollowing.addEventListener("change", connect);
  addEventListener("online", connect);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", (event) => event.persisted && connect());
  if (document.hidden) poll();
  else connect();
}

// The same in all of a browser's tabs, so that the server can count their streams.
function browserName() {
  try {
    return (localStorage.browser ??= Math.random().toString(36).slice(2));
  } catch {
    return "unnamed"; // the browser is set to block site data
  }
}

function warn(text) {
  Object.assign(byId("offline"), { textContent: text, hidden: !text });
}
