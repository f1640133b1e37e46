// The connection to the box.

import { NO_ANSWER } from "./words.js";

const RETRY_MS = 1000;
const SILENCE_MS = 12000; // the box writes every five seconds

export const post = (path, body) =>
  fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

// Resolves to what went wrong, or to nothing.
export async function send(order) {
  try {
    return await (await post("do", order)).text();
  } catch {
    return NO_ANSWER;
  }
}

// Follows the game until the box asks for a code. A phone that slept or lost the network picks up again.
export async function follow(code, handlers) {
  const again = () => {
    handlers.lost();
    setTimeout(follow, RETRY_MS, "", handlers);
  };
  const joined = await post("join", { code }).catch(() => null);
  if (!joined) return again();
  if (!joined.ok) return handlers.refused(code ? await joined.text() : "");

  const events = new WebSocket(`ws://${location.host}/${handlers.events}`);
  let timer = setTimeout(drop, SILENCE_MS);
  function drop() {
    clearTimeout(timer);
    events.onclose = null;
    events.close();
    again();
  }
  events.onclose = drop;
  events.onopen = handlers.joined;
  events.onmessage = (message) => {
    clearTimeout(timer);
    timer = setTimeout(drop, SILENCE_MS);
    handlers.state(JSON.parse(message.data));
  };
}
