// Dynamite's board, clockwise from tower 0 at the top left.

import { svg } from "./dom.js";
import { burst } from "./pictures.js";
import { dynamite as words } from "./words.js";

const STEP = 100;
const FAMILIAR = { red: "#ff6b6b", blue: "#64a8ff", green: "#5fd68b", yellow: "#ffd84d" };
const HUDDLES = [[[0, 0]], [[-24, 0], [24, 0]], [[-24, -24], [24, -24], [0, 24]], [[-24, -24], [24, -24], [-24, 24], [24, 24]]];
const LABELS = [[112, 128, "start"], [488, 128, "end"], [488, 472, "end"], [112, 472, "start"]];
const PIPS = { 1: [0], 2: [-28, 28], 3: [-34, 0, 34] };

let builtBefore = null;

const paint = (colour) => FAMILIAR[colour] ?? (CSS.supports("color", colour) ? colour : "#b9c0dc");

function centre(side, step) {
  const [column, row] = [[step, 0], [5, step], [5 - step, 5], [0, 5 - step]][side];
  return [(column + 0.5) * STEP, (row + 0.5) * STEP];
}

const placeOf = ({ tower, slot }) => centre(tower, slot === null ? 0 : (slot % 4) + 1);
const tokensAt = (game, place) => game.tokens.filter((each) => `${placeOf(each)}` === `${place}`);

function rectangle([x, y], width, height, attributes) {
  return svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 14, ...attributes });
}

// Two characters that no other player has: Anna and Andy are "An" and "Ad".
function initials(tokens) {
  const taken = [];
  for (const { player } of tokens) {
    const [first, ...rest] = player.replaceAll(" ", "");
    const choices = [...(rest.length ? rest : [""]), ..."1234"].map((second) => first + second);
    taken.push(choices.find((choice) => !taken.some((other) => other.toLowerCase() === choice.toLowerCase())));
  }
  return taken;
}

export function token(game, who, [x, y]) {
  const byTower = [...game.tokens].sort((one, other) => one.home - other.home); // so that turns do not change them
  return svg(
    "g",
    { class: who.player === game.turn ? "token turn" : "token" },
    svg("circle", { cx: x, cy: y, r: 21.5, stroke: paint(game.colours[who.home]) }),
    svg("text", { x, y }, initials(byTower)[byTower.indexOf(who)]),
  );
}

function placedToken(game, who) {
  const together = tokensAt(game, placeOf(who));
  const [across, down] = HUDDLES[together.length - 1][together.indexOf(who)];
  const drawn = token(game, who, [placeOf(who)[0] + across, placeOf(who)[1] + down]);
  drawn.classList.toggle("alone", together.length === 1);
  return drawn;
}

// Names stand beside their towers and not on them, so that any colour leaves them legible.
function tower({ colours }, side) {
  const [x, y, anchor] = LABELS[side];
  const lines = colours[side].match(/.{1,12}/gu);
  const kind = `name ${anchor} ${colours[side].length > 8 ? "long" : ""}`;
  const top = side < 2 ? y : y - 30 * (lines.length - 1);
  return [
    rectangle(centre(side, 0), 96, 96, { fill: paint(colours[side]), class: "tower" }),
    ...lines.map((line, n) => svg("text", { x, y: top + 30 * n, class: kind }, line)),
  ];
}

function hole(game, slot, taps) {
  const [side, number] = [Math.floor(slot / 4), (slot % 4) + 1];
  const at = centre(side, number);
  const isBuilt = taps && game.in_question.includes(slot) ? taps.picks.has(slot) : game.bridges.includes(slot);
  const kind = !isBuilt ? "hole" : builtBefore?.includes(slot) === false ? "piece new" : "piece";
  const shape = rectangle(at, ...(side % 2 ? [64, 92] : [92, 64]), { class: kind, stroke: paint(game.colours[side]) });
  if (!isBuilt && side === game.blasted && !game.in_question.length) return [shape, burst(at, 42)];
  if (tokensAt(game, at).length) return [shape];
  return [shape, svg("text", { x: at[0], y: at[1], class: isBuilt ? "number built" : "number" }, number)];
}

function middle({ event, roll }) {
  if (event !== "rolled") return svg("path", { class: "arrow", d: "M360 360a85 85 0 1 1 25-70m-26-22l26 22 20-29" });
  const marks = PIPS[roll]?.map((n) => svg("circle", { cx: 300 + n, cy: 300 - n, r: 13 })) ?? [burst([300, 300], 54)];
  return svg("g", { class: "die" }, rectangle([300, 300], 136, 136, { rx: 26 }), ...marks);
}

// As a real button does, so that keys follow the same rule as taps.
function clickOnKey({ key, target }) {
  if ([" ", "Enter"].includes(key)) target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
}

// Whatever the box is asking about can be tapped: a piece, a place, a tower or a side.
function target(game, side, step, taps) {
  const slot = 4 * side + step - 1;
  const isPiece = step > 0 && game.in_question.includes(slot);
  const spot = step === 4 ? `spot:${(side + 1) % 4}0` : `spot:${side}${step}`;
  const intent = [spot, step ? `side:${side}` : `tower:${side}`].find(taps.offers);
  if (!isPiece && !intent) return [];
  return rectangle(centre(side, step), 94, 94, {
    class: "target",
    role: "button",
    tabindex: 0,
    "aria-label": step ? words.onPiece(game.colours[side], step) : words.onTower(game.colours[side]),
    "aria-pressed": isPiece && `${taps.picks.has(slot)}`,
    onclick: () => (isPiece ? taps.toggle(slot) : taps.choose(intent)),
    onkeydown: clickOnKey,
  });
}

export function board(game, moment, taps) {
  const sides = [0, 1, 2, 3];
  const parts = [
    middle(moment),
    ...sides.flatMap((side) => tower(game, side)),
    ...sides.flatMap((side) => sides.flatMap((n) => hole(game, 4 * side + n, taps))),
    ...game.tokens.map((who) => placedToken(game, who)),
    ...(taps ? sides.flatMap((side) => [0, 1, 2, 3, 4].flatMap((step) => target(game, side, step, taps))) : []),
  ];
  builtBefore = game.bridges;
  const attributes = { viewBox: "0 0 600 600", role: "group", "aria-label": words.board(game.bridges.length) };
  return svg("svg", { id: "board", class: moment.event === "blast" && "shaken", ...attributes }, ...parts);
}
