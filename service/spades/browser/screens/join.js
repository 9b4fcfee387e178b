// Joining by invitation. The code is in the link's fragment, which no server or log ever sees.

import { joinGame } from "../api/seating.js";
import { button, field, oneAtATime } from "../ui/controls.js";
import { el, fill, mount } from "../ui/dom.js";
import { explain } from "../ui/notices.js";
import { words } from "../words/words.js";
import { nameField, welcome } from "./welcome.js";

export const inviteLink = (code) => new URL(`#invite=${code}`, location).href;
export const inviteInAddress = () => new URLSearchParams(location.hash.slice(1)).get("invite");

export function showJoin(visit) {
  const faults = el("p.faults", { role: "alert" });
  const code = el("input", { name: "code", value: inviteInAddress(), required: true, autocomplete: "off" });
  const join = async () => visit.sit(await joinGame(form.elements.name.value, code.value));
  const form = el(
    "form.panel",
    { onsubmit: oneAtATime(join, (failure) => fill(faults, explain(failure))) },
    el("h2", words.joinTable),
    nameField(),
    field(words.inviteCode, code),
    faults,
    el("button.primary", words.takeSeat),
    button(words.newGame, () => visit.sit(null)),
  );
  mount(welcome(visit, form));
}
