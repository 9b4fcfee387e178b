import { startLesson } from "../lessons/guide.js";
import { LESSONS } from "../lessons/positions.js";
import { button } from "../ui/controls.js";
import { showDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { words } from "../words/words.js";

export function showHowToPlay(visit) {
  const { basics, atThisTable, departures, standardGame, practise, lessons } = words.guide;
  const paragraph = ([title, text]) => el("p", el("strong", title), " ", text);
  const item = (line) => el("li", line);
  const house = visit.rules ? departures(visit.rules).filter(Boolean) : [];
  const lessonButton = (name) => button(lessons[name].title, () => startLesson(name, visit));
  const practice = [el("h3", practise), el("div.row", Object.keys(LESSONS).map(lessonButton))];
  const houseRules = house.length > 0 && [el("h3", atThisTable), el("ul.house", house.map(item))];
  const standard = [el("h3", standardGame), basics.map(paragraph)];
  showDialog(words.howToPlay, visit.rules ? [houseRules, standard, practice] : [practice, standard]);
}
