// Keeps a page in step with a game. Only a visible tab holds a stream, as a browser allows a host just six.

import { get, seated } from "./api.js";
import { byId } from "./dom.js";

const RETRY_MS = 1500;
const SILENCE_MS = 25_000; // the server pings every 10 s

/** Calls `onSnapshot` with the game now, at each change, and after any sleep or break in the connection. */
export function follow(path, onSnapshot) {
  let source = null;
  let timer = null;

  function later(job, delay) {
    clearTimeout(timer);
    timer = setTimeout(job, delay);
  }

  function hangUp() {
    clearTimeout(timer);
    source?.close();
  }

  function connect() {
    hangUp();
    if (document.hidden) return;
    source = new EventSource(seated(`${path}/events`));
    source.addEventListener("message", (event) => {
      later(connect, SILENCE_MS);
      receive(JSON.parse(event.data));
    });
    source.addEventListener("ping", () => later(connect, SILENCE_MS));
    source.addEventListener("error", poll);
    later(connect, SILENCE_MS);
  }

  // A stream cannot say why it failed. A plain request can, and it keeps the page going when streams run out.
  async function poll() {
    hangUp();
    later(connect, RETRY_MS);
    await get(path).then(receive, (error) => warn(error.message));
  }

  function receive(snapshot) {
    warn("");
    onSnapshot(snapshot);
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", (event) => event.persisted && connect());
  if (document.hidden) poll();
  else connect();
}

function warn(text) {
  Object.assign(byId("offline"), { textContent: text, hidden: !text });
}
