// Drawings that any game may use.

import { html, svg } from "./dom.js";

const CONFETTI = ["#ff6b6b", "#64a8ff", "#5fd68b", "#ffd84d"];

export const emblem = () => [html("img", { class: "emblem", src: "icon.svg", alt: "" })];

export function burst([x, y], reach, attributes = {}) {
  const points = Array.from({ length: 20 }, (_, n) => {
    const length = reach * (n % 2 ? 0.5 : n % 4 ? 0.85 : 1);
    return `${x + length * Math.cos((n * Math.PI) / 10)},${y + length * Math.sin((n * Math.PI) / 10)}`;
  });
  return svg("polygon", { points: points.join(" "), class: "burst", ...attributes });
}

function captioned(id, caption, ...shapes) {
  const drawing = svg("svg", { id, class: "emblem", viewBox: "-100 -60 200 120", "aria-hidden": true }, ...shapes);
  return caption ? [drawing, html("p", { class: "caption fit" }, html("span", {}, caption))] : [drawing];
}

export const bang = (caption) => captioned("bang", caption, burst([0, 0], 56), burst([0, 0], 28, { class: "burst core" }));

export function trophy(caption) {
  const confetti = Array.from({ length: 36 }, (_, n) => {
    const [x, y] = [((n * 73) % 188) - 96, ((n * 47) % 108) - 56];
    const piece = svg("rect", { x, y, width: 3, height: 5, fill: CONFETTI[n % 4], class: "confetti" });
    piece.style.animationDelay = `${-n * 0.17}s`;
    return piece;
  });
  const cup = "M-26-44h52v26c0 18-10 28-21 31v17h15v14h-40v-14h15v-17c-11-3-21-13-21-31z";
  const handles = "M-26-36h-14c0 20 6 28 18 30M26-36h14c0 20-6 28-18 30";
  return captioned("trophy", caption, ...confetti, svg("path", { d: handles, class: "handles" }), svg("path", { d: cup }));
}
