// Calls the server. A failure is an ApiError with a stable `code` and a sentence for people.

const TIMEOUT_MS = 20_000;
const seat = new URLSearchParams(location.search).get("seat");

export class ApiError extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** An address that keeps this tab's seat, unless it names another. */
export function seated(path) {
  const url = new URL(path, location.origin);
  if (seat !== null && !url.searchParams.has("seat")) url.searchParams.set("seat", seat);
  return url.pathname + url.search + url.hash;
}

export const isSaved = false; // see saved-api.js
export const pictureOf = (gamePath, revision) => `${gamePath}/pictures/${revision}`;

export const get = (path) => call("GET", path);
export const remove = (path) => call("DELETE", path);
export const post = (path, body = {}) => call("POST", path, JSON.stringify(body), "application/json");
export const upload = (path, blob) => call("POST", path, blob, "application/octet-stream");

async function call(method, path, body, type) {
  const headers = type ? { "Content-Type": type } : {};
  let response;
  try {
    response = await fetch(seated(path), { method, body, headers, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
    if (response.ok) return await response.json();
  } catch {
    throw new ApiError("offline", "The companion cannot be reached. Is it still running?");
  }
  // The HTTP server refuses an oversized request itself, and not in JSON.
  const unexplained = response.status === 413 ? "That is too large to send." : "The companion could not do that.";
  const { code, error } = await response.json().catch(() => ({ code: "http", error: unexplained }));
  throw new ApiError(code, error);
}
