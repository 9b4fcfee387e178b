import { showDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { words } from "../words/words.js";

export function showHowToPlay() {
  const lesson = ([title, text]) => el("p", el("strong", title), " ", text);
  showDialog(words.howToPlay, words.lessons.map(lesson));
}
