// Everything is built from nodes and never from markup, so names and words stay text.

export const byId = (id) => document.getElementById(id);

// The page's security policy forbids the `style` attribute, but not this.
export function setStyle(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(name, value);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (name === "style") setStyle(node, value);
    else if (value !== false) node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Text that shrinks to fit its box.
export const fitted = (text) => html("span", { class: "fit" }, html("span", {}, text));

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

// For a movement that a style sheet cannot know in advance.
export function play(element, keyframes, timing) {
  if (!stillness.matches) element.animate(keyframes, timing);
}

const drawnFrom = new WeakMap();

// Redraws only on a change, which keeps the focus in place and screen readers quiet.
export function draw(id, data, children = (text) => [text]) {
  const element = byId(id);
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...children(data));
}

export function closeDialog() {
  const dialog = document.querySelector("dialog[open]");
  if (dialog?.close) dialog.close();
  else dialog?.removeAttribute("open");
}

const NOTICE_MS = 5000;
const noticeTimers = new Map();

// For a problem that lasts. It stays until it is replaced.
export function notify(id, text) {
  clearTimeout(noticeTimers.get(id));
  byId(id).textContent = text;
}

// For a problem with one tap. It goes by itself.
export function flash(id, text) {
  notify(id, text);
  noticeTimers.set(id, setTimeout(notify, NOTICE_MS, id, ""));
}
