// The family's own categories, words and cards, each with a preview of how the box reads it.

import { byId, html } from "../dom.js";
import * as words from "../settings-words.js";
import { attempt, get, send, tell } from "./box.js";
import { fieldFor } from "./fields.js";

const SETTING_THAT_USES = { categories: null, words: "house.own_words", cards: "house.deck" };
const PAUSE_IN_TYPING_MS = 500;
const MOST_SHOWN = 100; // entries of a group

function previewOf({ groups, warnings }) {
  const group = ({ title, entries }) => {
    const more = entries.length > MOST_SHOWN ? [words.andMore(entries.length - MOST_SHOWN)] : [];
    const chips = [...entries.slice(0, MOST_SHOWN), ...more].map((entry) => html("li", {}, entry));
    return [...(title ? [html("h4", {}, title)] : []), html("ul", { class: "chips" }, ...chips)];
  };
  const read = groups.length ? groups.flatMap(group) : [html("p", { class: "help" }, words.EMPTY_LIST)];
  const doubts = warnings.map((warning) => html("p", { class: "warning" }, warning));
  return [html("h3", {}, words.HOW_IT_IS_READ), ...read, ...doubts];
}

function editor(name, overview) {
  const text = byId(`${name}-text`);
  const preview = html("div", { class: "preview" });
  const result = html("p", { role: "status" });
  let saved = { text: "", version: "" };
  let timer;

  const show = (read) => preview.replaceChildren(...previewOf(read));

  async function previewDraft() {
    const draft = text.value;
    const read = await send(`lists/${name}/preview`, { text: draft }).catch(({ message }) => ({
      groups: [],
      warnings: [message],
    }));
    if (draft === text.value) show(read);
  }

  async function save() {
    saved = await send(`lists/${name}`, { text: text.value, version: saved.version });
    show(saved);
    return words.SAVED;
  }

  text.oninput = () => {
    tell(result, words.NOT_SAVED);
    clearTimeout(timer);
    timer = setTimeout(previewDraft, PAUSE_IN_TYPING_MS);
  };
  const button = html("button", { class: "primary", onclick: () => attempt(result, save) }, words.SAVE);
  text.disabled = button.disabled = true; // until the list has come, or it could be typed over unseen
  const setting = SETTING_THAT_USES[name];
  byId(name).append(preview, button, result, ...(setting ? [fieldFor(overview, setting)] : []));

  // A draft is never replaced.
  return async function load() {
    if (text.value !== saved.text) return;
    const latest = await get(`lists/${name}`);
    if (text.value !== saved.text) return;
    saved = latest;
    text.value = saved.text;
    text.disabled = button.disabled = false;
    show(saved);
  };
}

// Returns what fetches them afresh.
export function setUpLists(overview) {
  const loaders = Object.keys(SETTING_THAT_USES).map((name) => editor(name, overview));
  return () => Promise.all(loaders.map((load) => load()));
}
