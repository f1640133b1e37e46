// Everything that the settings page's scripts write. The settings' own labels come from the box.

export const WORKING = "One moment…";
export const PRESS_IT = "Wait until the box has finished asking, and then press its button.";
export const SAVE = "Save";
export const SAVED = "Saved.";
export const NOT_SAVED = "Not saved yet.";
export const HEAR_IT = "Hear it";
export const HEAR_THE_VOICE = "Hear the voice";
export const backTo = (label) => `Back to the default: ${label || "none"}`;
export const NO_NAMES = "The box knows nobody yet.";
export const HOW_IT_IS_READ = "The box reads it like this";
export const EMPTY_LIST = "The list is empty.";
export const andMore = (count) => `and ${count} more`;
export const SPEAKING = "You should hear the box speak, unless a fuse is burning.";
export const BUZZING = "You should hear four notes. If it only clicks, choose the passive kind under Settings, Wiring.";
export const BUTTON_WORKS = "The button works.";
export const WORKS = "Working";
export const FAULT = "Fault";
export const NO_FAULTS = "None.";
export const DOWNLOADED = "Look in this phone's downloads, and keep it somewhere safe.";
export const LARGEST_BACKUP = 32e6;
export const TOO_LARGE = "That file is larger than the limit of 32 MB, so nothing has been changed.";

const counted = (count, one, several) => `${count} ${count === 1 ? one : several}`;
export const restored = ({ people, games, note }) =>
  `Restored ${counted(people, "person", "people")} and ${counted(games, "game", "games")}. ${note}`.trim();
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
