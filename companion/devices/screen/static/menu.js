// The phone's menu: five places to go, and then the box's other choices in groups.

import { icon, picture } from "./art.js";
import { DIALOGS } from "./dialogs.js";
import { byId, draw, html } from "./dom.js";
import { buttonFor } from "./orders.js";

// By intent.
const ABOUT_PLAYERS = ["join", "leave", "make-a-team", "change-towers", "family"]; // these are in the dialog for players
const ON_SHOW = ["score", "where", "code", ...Object.keys(DIALOGS)]; // the phone shows these without asking the box
const BETWEEN_GAMES = ["screen-on", "screen-off"]; // to keep a game's menu short
const LENGTHS = ["shorten", "lengthen"];
const WAYS_OUT = ["quit", "stop"];
const PLACES = { players: "family", rules: "scroll", records: "trophy", television: "television", settings: "gear" };

export function drawMenu(state) {
  const leftOut = [...ON_SHOW, ...(state.game ? BETWEEN_GAMES : [])];
  const listed = state.buttons.filter(({ place, intent }) => place === "menu" && !leftOut.includes(intent));
  const among = (intents) => listed.filter(({ intent }) => intents.includes(intent));
  const aboutPlayers = among(ABOUT_PLAYERS);
  const others = listed.filter(({ intent }) => ![...ABOUT_PLAYERS, ...LENGTHS, ...WAYS_OUT].includes(intent));
  const group = (members) => html("div", { class: "pairs" }, ...members.map((each) => buttonFor(each, state)));
  draw("choices", listed, () => [others, among(LENGTHS), among(WAYS_OUT)].map(group));
  draw("player-choices", aboutPlayers, () => aboutPlayers.map((each) => buttonFor(each, state)));
}

for (const [place, name] of Object.entries(PLACES)) byId(`open-${place}`).prepend(picture(name));
byId("open-menu").prepend(icon("menu"));
