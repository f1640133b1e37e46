// The picture for each thing that can be chosen, so that nobody has to read its label.

import { bomb, bombDie, die, icon, picture } from "./art.js";
import { fitted, html } from "./dom.js";
import { face, facePicture, paint } from "./looks.js";
import * as words from "./words.js";

// By intent.
const ICONS = {
  yes: "tick",
  no: "cross",
  done: "tick",
  resume: "play",
  pause: "pause",
  skip: "skip",
  undo: "back",
  back: "back",
  join: "plus",
  leave: "minus",
  lengthen: "plus",
  shorten: "minus",
};
const PICTURES = {
  "play-categories": "elephant",
  "play-dynamite": "firecracker",
  clue: "light-bulb",
  stands: "thumbs-up",
  fails: "thumbs-down",
  rules: "open-book",
  "house-rules": "scroll",
  records: "trophy",
  family: "family",
  score: "bar-chart",
  quit: "waving-hand",
  stop: "bookmark",
  "fix-board": "wrench",
  "change-loser": "wrench",
  where: "magnifying-glass-tilted-left",
  repeat: "speech-balloon",
  code: "mobile-phone",
  "screen-on": "television",
  "screen-off": "television",
  "forget-phones": "mobile-phone",
  "self-check": "stethoscope",
  "change-towers": "castle",
  "make-a-team": "busts-in-silhouette",
};

export const swatch = (colour) => html("span", { class: "art swatch", style: { "--colour": paint(colour) } });
export const animal = (name) => html("img", { class: "art", src: facePicture(name), alt: "" });

export const labelFor = ({ label }) => words.LABELS[label] ?? label;

// The two sides of a vote. After the bang, somebody would lose by each.
export function ballots({ vote, game }) {
  const losers = game.banged ? { stands: game.challenger, fails: game.holder } : {};
  return words.SIDES.map((side) => ({ intent: side, label: words.votes(side, vote[side]), loser: losers[side] }));
}

export const outcome = ({ loser }) =>
  loser ? [html("small", { class: "outcome" }, face(loser), fitted(words.fuse.loses(loser)))] : [];

// A list of one picture, or of none.
export function pictureFor({ intent, label }, { game, looks, colours }) {
  const [kind, value] = intent.split(":");
  if (intent in ICONS) return [icon(ICONS[intent])];
  if (intent in PICTURES) return [picture(PICTURES[intent])];
  if (intent === "play-bomb") return [bomb()];
  if (intent === "pass-back") return [html("span", { class: "passing-back" }, icon("backward"), bomb())];
  if (kind === "die") return [bombDie(value)];
  if (intent === "explosion") return [die(intent)];
  if (kind === "rolled") return [die(value)];
  if (kind === "face" && value) return [animal(value)];
  if (kind === "colour" && value) return [swatch(value)];
  if (kind === "side" || kind === "tower") return [swatch(game.colours[value])];
  if (kind === "name" && looks[label]?.face) return [face(label)];
  return kind === "name" && colours.includes(value) ? [swatch(value)] : []; // a seat that has no name
}
