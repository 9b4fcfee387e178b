// The page's language: the player's choice, or else the first of the browser's that the table speaks.

import { prefer, preferences } from "../storage.js";
import en from "./en.js";
import fr from "./fr.js";

const CATALOGS = { en, fr };
const wanted = [preferences().language, ...navigator.languages.map((tag) => tag.split("-")[0])];

export let language = wanted.find((code) => code in CATALOGS) ?? "en";
export let words = CATALOGS[language];

export function switchLanguage(code) {
  prefer({ language: code });
  [language, words] = [code, CATALOGS[code]];
}

/** As the player's own country writes them. With the seconds, which tell two games of one minute apart. */
export function dateAndTime(moment) {
  const locale = navigator.languages.find((tag) => tag.split("-")[0] === language);
  return new Date(moment).toLocaleString(locale, { dateStyle: "short", timeStyle: "medium" });
}
