// The table during a game: the felt, the player's hand, and their turn.

import { felt } from "../table/felt.js";
import { hand } from "../table/hand.js";
import { isMyTurn, nameAt } from "../table/players.js";
import { bidBox, blindNilBox, passBox } from "../table/prompts.js";
import { button } from "../ui/controls.js";
import { el, fill, iconButton, mount } from "../ui/dom.js";
import { announce, report } from "../ui/notices.js";
import { words } from "../words/words.js";
import { showMenu } from "./menu.js";
import { sheetButton } from "./score-sheet.js";

export function tableScreen(seat, visit) {
  let view;
  // The player's turn while it is open: what it awaits, its hint, and the cards marked so far.
  let turn = null;
  let answeredVersion;

  const table = felt();
  const cards = hand(choose);
  const middle = el("div.middle");
  const status = el("p.status");
  const hintButton = button(words.hint, askForHint);
  const takeBack = button(words.takeBack, () => seat.setAutopilot(false), { class: "primary" });
  mount(
    el("div.table", table.nodes, middle, status, cards.node, el("div.aids", hintButton, takeBack)),
    sheetButton(seat, () => view),
    iconButton("menu", words.menu, () => showMenu(seat, view, visit)),
  );

  function draw(newView) {
    view = newView;
    const { autopilot } = view.seats[view.seat];
    const isOpen = isMyTurn(view) && !autopilot && view.version !== answeredVersion;
    const isNew = isOpen && turn?.id !== turnId(view);
    if (isNew) turn = { id: turnId(view), action: view.action, marked: [] };
    if (!isOpen) turn = null;

    table.draw(view);
    hintButton.hidden = !view.assistance || autopilot;
    hintButton.disabled = !turn;
    takeBack.hidden = !autopilot;
    // Redrawing an open turn would undo the bid that the player is setting.
    if (isNew || !turn) drawTurn();
    if (isNew) announce(status.textContent);
    if (isNew && !document.activeElement.closest("header, dialog")) focusTurn();
  }

  function drawTurn() {
    cards.draw(turn ? view : { ...view, action: undefined }, turn?.marked);
    fill(middle, turn && promptBox());
    status.textContent = turn?.hint?.reason ?? statusText();
    status.className = turn?.hint ? "status hinted" : turn ? "status mine" : "status";
  }

  function promptBox() {
    if (turn.action === "bid") return bidBox(view.legal_bids, send, turn.hint?.bid);
    if (turn.action === "blind_nil") return blindNilBox(send, turn.hint?.accept);
    if (turn.action === "pass") return passBox(view.rules.blind_nil_pass, turn.marked, send);
  }

  function statusText() {
    if (turn) return words.yourTurn[turn.action];
    if (view.trick_winner !== undefined)
      return words.events.trick_won({ name: nameAt(view, view.trick_winner) });
    if (view.seats[view.seat].autopilot) return words.botPlaysForYou;
    return view.turn === undefined || view.turn === view.seat
      ? ""
      : words.waitingFor(nameAt(view, view.turn));
  }

  function focusTurn() {
    const confirm = middle.querySelector(".primary:enabled");
    if (confirm) confirm.focus({ preventScroll: true });
    else cards.focus();
  }

  function choose(card) {
    if (turn.action === "play") return send({ card });
    turn.marked = turn.marked.includes(card)
      ? turn.marked.filter((each) => each !== card)
      : [...turn.marked, card];
    drawTurn();
    if (turn.marked.length === view.rules.blind_nil_pass) focusTurn();
  }

  async function askForHint() {
    const asked = turn;
    const hint = await seat.hint();
    if (turn !== asked) return;
    Object.assign(turn, { hint, marked: hint.cards ?? [hint.card] });
    drawTurn();
    focusTurn();
    announce(hint.reason);
  }

  // The answer is not drawn: the move comes back on the stream, in order with everyone else's.
  async function send(move) {
    answeredVersion = view.version;
    draw(view);
    try {
      await seat.move(view, move);
    } catch (failure) {
      report(failure);
      answeredVersion = undefined;
      draw(view);
    }
  }

  return draw;
}

// Not the version, which also moves on when, say, another player leaves.
const turnId = (view) => `${view.hand_number} ${view.action} ${view.played_cards.length}`;
