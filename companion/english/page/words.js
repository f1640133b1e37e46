// Everything that the page's scripts write. What the box itself says comes with each state.

export const TITLE = "Tabletop companion";
export const LOOKING = "Looking for the box…";
export const NO_ANSWER = "The box did not answer.";
export const wins = (player) => `${player} wins!`;
export const votes = (side, count) => `Word ${side} (${count})`;

export const moveUp = (name) => `Move ${name} up`;
export const remove = (name) => `Remove ${name}`;
export const NO_RECORDS = "Finish a game, and its records will be here.";
export const RECORDS_UNREADABLE = "The records cannot be read just now.";
export const RECORD_COLUMNS = ["Player", "Won", "Played", "Words"];
export const longest = ({ player }) => ["Longest word: ", `, by ${player}`];
export const quickest = ({ player, seconds }) => ["Quickest answer: ", `, by ${player}, in ${seconds} seconds`];

export const bomb = {
  NAME: "Pass the Bomb",
  PLACES: ["start", "middle", "end"],
  holds: (player) => `${player} has the bomb`,
  starts: (player) => `${player} to start`,
  rule: (rule) => `The letters may be ${rule}`,
};

export const dynamite = {
  NAME: "Dynamite",
  PLACES: "Places",
  rolls: (player) => `${player} to roll`,
  onTower: (colour) => `${colour} tower`,
  onPiece: (colour, piece) => `${colour} side, piece ${piece}`,
  board: (pieces) => `${pieces} of 16 bridge pieces are in place`,
};
