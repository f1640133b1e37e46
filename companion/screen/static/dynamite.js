// The board, clockwise from tower 0 at the top left.

import { html, svg } from "./dom.js";
import { dynamite as words } from "./words.js";

const STEP = 100;
const FAMILIAR = { red: "#ff6b6b", blue: "#64a8ff", green: "#5fd68b", yellow: "#ffd84d" };

const paint = (colour) => FAMILIAR[colour] ?? (CSS.supports("color", colour) ? colour : "#b9c0dc");

function centre(side, step) {
  const [column, row] = [[step, 0], [5, step], [5 - step, 5], [0, 5 - step]][side];
  return [(column + 0.5) * STEP, (row + 0.5) * STEP];
}

const placeOf = ({ tower, slot }) => centre(tower, slot === null ? 0 : (slot % 4) + 1);

function rectangle([x, y], width, height, attributes) {
  return svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 14, ...attributes });
}

function drawSide({ colours, bridges, blasted }, side) {
  const colour = paint(colours[side]);
  const [x, y] = centre(side, 0);
  const parts = [
    rectangle([x, y], 96, 96, { fill: colour }),
    svg("text", { x, y: y + 36, class: "tower" }, colours[side]),
  ];
  for (let hole = 1; hole <= 4; hole++) {
    const at = centre(side, hole);
    const isBuilt = bridges.includes(4 * side + hole - 1);
    const size = side % 2 ? [64, 92] : [92, 64];
    parts.push(rectangle(at, ...size, { class: isBuilt ? "piece" : "hole", stroke: colour }));
    if (!isBuilt && side === blasted) parts.push(burst(at));
    else parts.push(svg("text", { x: at[0], y: at[1], class: isBuilt ? "number built" : "number" }, hole));
  }
  return parts;
}

function burst([x, y]) {
  const points = Array.from({ length: 16 }, (_, n) => {
    const reach = n % 2 ? 19 : 42;
    return `${x + reach * Math.cos((n * Math.PI) / 8)},${y + reach * Math.sin((n * Math.PI) / 8)}`;
  });
  return svg("polygon", { points: points.join(" "), class: "blast" });
}

function drawToken({ colours, tokens, turn }, token) {
  const together = tokens.filter((other) => `${placeOf(other)}` === `${placeOf(token)}`);
  const [middle, level] = placeOf(token);
  const x = middle + (together.indexOf(token) - (together.length - 1) / 2) * (together.length > 2 ? 22 : 40);
  const y = level - (token.slot === null ? 12 : 0);
  return svg(
    "g",
    { class: token.player === turn ? "token turn" : "token" },
    svg("circle", { cx: x, cy: y, r: 25, stroke: paint(colours[token.home]) }),
    svg("text", { x, y }, [...token.player].slice(0, 2).join("")),
  );
}

function whereabouts({ colours }, { tower, slot }) {
  return slot === null ? words.onTower(colours[tower]) : words.onPiece(colours[tower], (slot % 4) + 1);
}

export const title = () => words.NAME;
export const headline = (game) => words.rolls(game.turn);
export const scoreTitle = () => words.PLACES;
export const scoreRows = (game) =>
  game.tokens.map((token) => {
    const dot = svg("circle", { cx: 5, cy: 5, r: 5, fill: paint(game.colours[token.home]) });
    const name = html("span", {}, svg("svg", { viewBox: "0 0 10 10", "aria-hidden": true }, dot), token.player);
    return [token.player === game.turn, name, html("small", {}, whereabouts(game, token))];
  });
export const pictured = (game) => game;

export function picture(game) {
  const label = words.board(game.bridges.length);
  const sides = [0, 1, 2, 3].flatMap((side) => drawSide(game, side));
  const arrow = svg("path", { class: "arrow", d: "M360 360a85 85 0 1 1 25-70m-26-22l26 22 20-29" });
  const tokens = game.tokens.map((token) => drawToken(game, token));
  return [svg("svg", { id: "board", viewBox: "0 0 600 600", role: "img", "aria-label": label }, arrow, ...sides, ...tokens)];
}
