// Scores: one hand's breakdown, and the sheet of all of them.

import { hasAnyNil } from "../rules.js";
import { isAutomatic } from "../table/autopilot.js";
import { bidText, campOf, membersOf, oursFirst, teamName } from "../table/players.js";
import { oneAtATime } from "../ui/controls.js";
import { answer, showDialog } from "../ui/dialog.js";
import { el, iconButton } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { words } from "../words/words.js";

// The time that the server adds to a hand's first turn, for reading the score.
const SCORE_SCREEN_MS = 5000;
// The parts of a hand's points, and the rules under which each can be other than 0.
const PARTS = {
  contract_points: () => true,
  nil_points: hasAnyNil,
  bag_points: (rules) => rules.points_per_bag !== 0,
  bag_penalty: (rules) => rules.bag_penalty > 0,
};

/** Resolves when the player has read it. It closes by itself if the game won't wait for them. */
export function showHandScore(seat, view) {
  const title = words.handNumber(view.last_hand.number);
  // A dialog would stand between the player and "Take over".
  if (view.isSpectator || isAutomatic(seat, view)) {
    const scores = oursFirst(view, view.teams).map((team) => scoreText(view, team));
    return notify(words.labelled(title, scores.join(", ")));
  }
  const next = answer(words.nextHand, { class: "primary", autofocus: true });
  if (view.turn_seconds) setTimeout(() => next.isConnected && next.click(), SCORE_SCREEN_MS);
  return showDialog(title, breakdown(view, view.last_hand), next);
}

const scoreText = (view, { team, score }) => `${teamName(view, team)} ${score}`;

export function sheetButton(seat, currentView) {
  const show = async () => showSheet(currentView(), await seat.scoreSheet());
  return iconButton("sheet", words.scoreSheet, oneAtATime(show));
}

function showSheet(view, lines) {
  const entry = (line) => {
    const scores = oursFirst(view, line.teams).map((team) =>
      el(`b.${campOf(view, team.team)}`, el("bdi", teamName(view, team.team)), " ", el("span", team.score)),
    );
    const summary = el("summary", el("span", words.handNumber(line.number)), scores);
    return el("details.sheet-line", { open: line === lines.at(-1) }, summary, breakdown(view, line));
  };
  showDialog(words.scoreSheet, lines.length ? el("div", lines.map(entry)) : el("p", words.noHandScored));
}

export function breakdown(view, line) {
  const teams = oursFirst(view, line.teams);
  const parts = Object.keys(PARTS).filter((part) => PARTS[part](view.rules) || teams.some((team) => team[part]));
  const adjusted = ({ team }) =>
    (view.adjustments ?? [])
      .filter((each) => each.team === team && each.hand_number === line.number)
      .reduce((sum, { points }) => sum + points, 0);
  const row = (name, cell) =>
    el(
      `tr.${name}`,
      el("th", { scope: "row" }, words.sheet[name]),
      teams.map((team) => el("td", { class: name in PARTS && team[name] < 0 && "loss" }, cell(team))),
    );
  const bySeat =
    (figure) =>
    ({ team }) =>
      membersOf(view, team)
        .map(({ seat }) => figure(seat))
        .join(" + ");
  const heading = ({ team }) =>
    el(`th.${campOf(view, team)}`, { scope: "col" }, el("bdi", teamName(view, team)));
  return el(
    "table.breakdown",
    el("thead", el("tr", el("td"), teams.map(heading))),
    el(
      "tbody",
      line.bids.length > 0 &&
        row(
          "bids",
          bySeat((seat) => bidText(view.rules, line.bids[seat], blindnessIn(view, line, seat))),
        ),
      row(
        "taken",
        bySeat((seat) => line.tricks[seat]),
      ),
      parts.map((part) => row(part, (team) => signed(team[part]))),
      row("points", (team) => signed(team.points)),
      teams.some(adjusted) && row("adjusted", (team) => signed(adjusted(team))),
      row("bags", (team) => team.bags),
      row("score", (team) => team.score),
    ),
  );
}

const signed = (points) => (points > 0 ? `+${points}` : points);

function blindnessIn(view, { bids, blind_seats }, seat) {
  if (blind_seats.includes(seat)) return "own";
  return blind_seats.some((each) => bids[each] > 0 && view.seats[each].team === view.seats[seat].team) && "partners";
}
