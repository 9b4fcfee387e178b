// The first screen: choose a game, and play it with bots, with friends or with whoever is there.

import { createGame, listPresets, quickMatch } from "../api/seating.js";
import { prefer, preferences } from "../storage.js";
import { pace, paceField } from "../table/pace.js";
import { field, oneAtATime, select } from "../ui/controls.js";
import { el, fill, mount } from "../ui/dom.js";
import { explain } from "../ui/notices.js";
import { words } from "../words/words.js";
import { houseRules } from "./house-rules.js";
import { inviteLink } from "./join.js";
import { nameField, welcome } from "./welcome.js";

const OPEN = { kind: "open" };
const CLOCK_SECONDS = [15, 30, 60, 120];

export async function showSetUp(visit) {
  const rules = houseRules(await listPresets(visit.signal));
  const { partner = "normal", level = "normal" } = preferences();
  const clocks = Object.fromEntries([
    [0, words.noClock],
    ...CLOCK_SECONDS.map((s) => [s, words.timeLeft(s)]),
  ]);
  const more = el(
    "details",
    el("summary", words.houseRules),
    el("div.fields", paceField(), field(words.clock, select("clock", clocks, 0)), rules.otherFields),
  );
  const faults = el("div.faults", { role: "alert" });
  const form = el(
    "form.panel",
    { onsubmit: oneAtATime(start, showFaults) },
    nameField(),
    el(
      "div.fields",
      field(words.partner, select("partner", { ...words.bots, friend: words.aFriend }, partner)),
      field(words.opponents, select("level", words.bots, level)),
      rules.mainFields,
    ),
    rules.about,
    more,
    faults,
    el("button.primary", { value: "now" }, words.playNow),
    el(
      "div.row",
      el("button", { value: "invite" }, words.inviteFriends),
      el("button", { value: "match" }, words.quickMatch),
    ),
    el("a", { href: inviteLink("") }, words.haveCode),
  );
  mount(welcome(visit, form));

  async function start({ submitter }) {
    const { name, partner, level, clock } = Object.fromEntries(new FormData(form));
    prefer({ partner, level });
    if (submitter.value === "match") return visit.sit(await quickMatch(name, rules.chosen()));

    const others = submitter.value === "invite" ? [OPEN, OPEN, OPEN] : botsAround(partner, level);
    const settings = {
      rules: rules.chosen(),
      turn_seconds: Number(clock) || undefined,
      bot_delay_ms: pace().move,
    };
    visit.sit(await createGame(name, others, level, settings));
  }

  // The server judges the rules, and names the fields that it refuses.
  function showFaults(failure) {
    for (const control of form.elements) control.ariaInvalid = null;
    const fault = ({ field: path, message }) => {
      const control = form.elements[path.split(".").at(-1)];
      if (!control) return el("p", message);
      control.ariaInvalid = "true";
      more.open ||= more.contains(control);
      return el("p", words.labelled(control.labels[0].textContent, message));
    };
    fill(
      faults,
      failure.errors?.map(fault) ?? el("p", failure.status === 401 ? words.invitedOnly : explain(failure)),
    );
  }
}

function botsAround(partner, level) {
  const bot = (name, strength) => ({ kind: "bot", name, level: strength });
  return [bot("Milo", level), partner === "friend" ? OPEN : bot("Ada", partner), bot("Nora", level)];
}
