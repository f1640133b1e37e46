// The settings page's requests to the box, and showing what came of each.

import { post } from "../link.js";
import * as words from "../settings-words.js";
import { NO_ANSWER } from "../words.js";

// It has two events: "locked", and "overview", whose detail is every setting and name.
export const box = new EventTarget();

export async function checked(request) {
  const response = await request.catch(() => Promise.reject(new Error(NO_ANSWER)));
  if (response.status === 401) location.replace("./"); // which asks for the code
  if (response.status === 403) box.dispatchEvent(new Event("locked"));
  if (!response.ok) throw new Error(words.sentence(await response.text()));
  return response;
}

export const get = async (path) => (await checked(fetch(`owner/${path}`))).json();
export const send = async (path, body = {}) => (await checked(post(`owner/${path}`, body))).json();
export const announce = (overview) => box.dispatchEvent(new CustomEvent("overview", { detail: overview }));

export function tell(place, text, { isFault = false } = {}) {
  place.textContent = text;
  place.classList.toggle("fault", isFault);
}

// `work` resolves to what to say. Whatever goes wrong is said instead.
export async function attempt(place, work, meanwhile = words.WORKING) {
  tell(place, meanwhile);
  try {
    tell(place, (await work()) ?? "");
  } catch (error) {
    tell(place, error.message, { isFault: true });
  }
}
