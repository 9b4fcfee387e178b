// The first screen: choose a game, and play it with bots, with friends or with whoever is there.

import { startSearch } from "../searching.js";
import { createGame, service } from "../service.js";
import { prefer, preferences } from "../storage.js";
import { paceField } from "../table/pace.js";
import { field, oneAtATime, select } from "../ui/controls.js";
import { deckField } from "../ui/deck.js";
import { el, fill, mount } from "../ui/dom.js";
import { explain, showConnection } from "../ui/notices.js";
import { words } from "../words/words.js";
import { houseRules, inFormWords } from "./house-rules.js";
import { inviteLink } from "./invitation.js";
import { nameField, welcome } from "./welcome.js";

const OPEN = { kind: "open" };
const CLOCK_SECONDS = [15, 30, 60, 120];
const AMONG_FRIENDS = { late_join: true, cover_after_seconds: 60 };

// Both outlast the form, which a change of language draws anew.
let presets;
const changes = {};

export async function showSetUp(visit) {
  const waiting = el("p.panel", words.loading);
  mount(welcome(visit, waiting));
  const onRetry = () => showConnection(false);
  presets ??= await service.listPresets({ signal: visit.signal, retryMs: Infinity, onRetry });
  if (visit.signal.aborted) return;
  showConnection(true);
  waiting.replaceWith(setUpForm(visit));
}

function setUpForm(visit) {
  const rules = houseRules(presets, changes);
  const { partner = "normal", level = "normal" } = preferences();
  const partners = { ...words.bots, friend: words.aFriend, ...words.rules.variants };
  const clocks = Object.fromEntries([
    [0, words.noClock],
    ...CLOCK_SECONDS.map((s) => [s, words.timeLeft(s)]),
  ]);
  const clock = field(words.clock, select("clock", clocks, changes.clock));
  const more = el(
    "details",
    el("summary", words.houseRules),
    el("div.fields", paceField(), deckField(), clock, rules.otherFields),
  );
  const faults = el("div.faults", { role: "alert" });
  const form = el(
    "form.panel",
    // The browser's own checks can't speak of a field that is folded away.
    { novalidate: true, onsubmit: oneAtATime(start, showFaults), oninput: noteChange },
    nameField(),
    el(
      "div.fields",
      field(words.partner, select("partner", partners, changes.partner ?? partner)),
      field(words.opponents, select("level", words.bots, changes.level ?? level)),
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
  return form;

  function noteChange({ target }) {
    changes[target.name] = target.value;
  }

  async function start({ submitter }) {
    const { name, partner, level, clock } = Object.fromEntries(new FormData(form));
    prefer({ partner, level });
    const variant = partner in words.rules.variants ? partner : undefined;
    const chosen = { ...rules.chosen(), variant };
    if (submitter.value === "match") return visit.sit(await startSearch({ name, rules: chosen }));

    const isInviting = submitter.value === "invite";
    const others = botsAround(partner, level).map((other) => (isInviting ? OPEN : other));
    const settings = {
      rules: chosen,
      turn_seconds: Number(clock) || undefined,
      ...(others.includes(OPEN) ? AMONG_FRIENDS : { undo: true }),
      // The host deals, once the partners are chosen.
      auto_start: !isInviting || Boolean(variant),
    };
    visit.sit(await createGame(name, others, level, settings));
  }

  // The server judges the rules, and names the fields that it refuses.
  function showFaults(failure) {
    for (const fault of form.querySelectorAll(".fault")) fault.remove();
    for (const control of form.elements) markFault(control, undefined);
    fill(faults, !failure.errors && el("p", failure.status === 401 ? words.invitedOnly : explain(failure)));
    for (const { field: path, message } of failure.errors ?? []) {
      const name = path.split(".").at(-1);
      const control = form.elements[name === "variant" ? "partner" : name];
      if (control) markFault(control, inFormWords(message));
      else faults.append(el("p", inFormWords(message)));
    }
    more.open ||= Boolean(more.querySelector(".fault"));
    form.querySelector("[aria-invalid=true]")?.focus();
  }
}

function markFault(control, message) {
  control.setAttribute("aria-invalid", Boolean(message));
  if (!message) return control.removeAttribute("aria-describedby");
  if (control.nextSibling) return; // one at a time
  control.after(el("p.fault", { id: `${control.id}-fault` }, message));
  control.setAttribute("aria-describedby", `${control.id}-fault`);
}

function botsAround(partner, level) {
  const bot = (name, strength = level) => ({ kind: "bot", name, level: strength });
  const opposite = { friend: [OPEN], solo: [bot("Ada")], three_player: [] }[partner] ?? [bot("Ada", partner)];
  return [bot("Milo"), ...opposite, bot("Nora")];
}
