// Joining by invitation. Whoever has a seat at that table already is taken back to it.

import { mySeats, refreshSeats, tablesLeft } from "../memory.js";
import { joinGame } from "../seating.js";
import { button, field, oneAtATime } from "../ui/controls.js";
import { el, fill, mount } from "../ui/dom.js";
import { explain, notify } from "../ui/notices.js";
import { words } from "../words/words.js";
import { codeIn, isSameCode } from "./invitation.js";
import { nameField, welcome } from "./welcome.js";

export function showJoin(visit) {
  const faults = el("p.faults", { role: "alert" });
  const showFault = (failure) =>
    fill(faults, ["not_found", "validation_failed"].includes(failure.code) ? words.wrongCode : explain(failure));
  const value = visit.address.get("invite");
  const code = el("input", { name: "code", value, required: true, autocomplete: "off" });
  const submit = el("button.primary");
  const another = el("button", { type: "button", onclick: oneAtATime(join, showFault) }, words.seatAnother);
  const form = el(
    "form.panel",
    { onsubmit: oneAtATime(sitDown, showFault), oninput: drawChoices },
    el("h2", words.joinTable),
    nameField(),
    field(words.inviteCode, code),
    faults,
    submit,
    el(
      "div.row",
      another,
      button(words.newGame, () => visit.sit(null)),
    ),
  );
  drawChoices();
  mount(welcome(visit, form));

  function hasCode({ inviteCodes }) {
    return inviteCodes?.some((known) => isSameCode(known, codeIn(code.value)));
  }

  function seatHeld() {
    return mySeats().find(hasCode);
  }

  function drawChoices() {
    fill(faults);
    another.hidden = !seatHeld();
    submit.textContent = another.hidden ? words.takeSeat : words.backToSeat;
  }

  async function sitDown() {
    // The seat may have been lost while no tab was open, or the table's code changed.
    await refreshSeats(visit.signal);
    const seat = seatHeld();
    if (seat) visit.replace(seat);
    else await join();
  }

  async function join() {
    // Whoever left may have an old link, and the code that had replaced it by then.
    const left = tablesLeft().find(hasCode);
    const inviteCodes = left?.inviteCodes ?? [codeIn(code.value).trim()];
    const take = (seat) => joinGame(form.elements.name.value, inviteCodes[0], { seat }, { inviteCodes });
    try {
      visit.replace(await take(left?.seat));
    } catch (failure) {
      if (!left || failure.code !== "seat_taken") throw failure;
      visit.replace(await take());
      notify(words.otherSeat);
    }
  }
}
