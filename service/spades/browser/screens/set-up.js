// The first screen: choose a game, and play it with bots, with friends or with whoever is there.

import { PARTNER_STRENGTH, createGame } from "../seating.js";
import { service } from "../service.js";
import { prefer, preferences } from "../storage.js";
import { paceField } from "../table/pace.js";
import { button, field, oneAtATime, select } from "../ui/controls.js";
import { deckField } from "../ui/deck.js";
import { el, fill, mount } from "../ui/dom.js";
import { explain, showConnection } from "../ui/notices.js";
import { soundField } from "../ui/sounds.js";
import { startSearch } from "../waiting.js";
import { words } from "../words/words.js";
import { highlights, houseRules, inFormWords } from "./house-rules.js";
import { inviteLink } from "./invitation.js";
import { newPartyLink } from "./party.js";
import { STRENGTH_OF, strengthField } from "./strength.js";
import { tableOptions } from "./table-options.js";
import { nameField, welcome } from "./welcome.js";

const OPEN = { kind: "open" };
const AMONG_FRIENDS = { late_join: true, cover_after_seconds: 60 };
const VARIANTS = ["partnership", "solo", "three_player"];
// The least strength of each bot that is offered as a partner. None is weaker than the opponents.
const PARTNERS = { strong: PARTNER_STRENGTH, expert: STRENGTH_OF.expert };

// It outlasts the form, which a change of language draws anew.
let presets;

export async function showSetUp(visit) {
  const waiting = el("p.panel", words.loading);
  mount(welcome(visit, waiting));
  const onRetry = () => showConnection(false);
  const listFor = async (variant) => [
    variant,
    await service.listPresets({ variant, signal: visit.signal, retryMs: Infinity, onRetry }),
  ];
  presets ??= Object.fromEntries(await Promise.all(VARIANTS.map(listFor)));
  if (visit.signal.aborted) return;
  showConnection(true);
  waiting.replaceWith(setUpForm(visit));
}

function setUpForm(visit) {
  // `changes` is by field: the preset, and whatever the player has set against it.
  const { partner, level = "normal", strength = STRENGTH_OF[level], changes = {} } = preferences();
  const partners = select("partner", { ...words.partners, ...words.rules.variants }, partner);
  const chosenVariant = () => (VARIANTS.includes(partners.value) ? partners.value : "partnership");
  const [rules, options] = [houseRules(presets, changes, chosenVariant), tableOptions(changes)];
  partners.addEventListener("input", rules.show);
  const more = el(
    "details",
    el("summary", words.houseRules),
    el("div.fields", paceField(), deckField(), soundField(), options.fields, rules.otherFields),
  );
  const about = el("p.about");
  const differences = el("p");
  const changed = el("div.changed", differences, button(words.reset, reset));
  const faults = el("div.faults", { role: "alert" });
  const form = el(
    "form.panel",
    // The browser's own checks can't speak of a field that is folded away.
    { novalidate: true, onsubmit: oneAtATime(start, showFaults), oninput: noteChange },
    nameField(),
    el(
      "div.fields",
      field(words.partner, partners),
      strengthField(strength),
      rules.mainFields,
    ),
    about,
    changed,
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
  drawChanges();
  return form;

  function changedControls() {
    return [...rules.changed(), ...options.changed()];
  }

  function noteChange({ target }) {
    if (target === rules.preset || changedControls().includes(target)) changes[target.name] = target.value;
    else delete changes[target.name];
    prefer({ changes, partner: partners.value, strength: form.elements.strength.valueAsNumber });
    // These two change what every other field means.
    clearFaults([partners, rules.preset].includes(target) ? undefined : target.name);
    drawChanges();
  }

  // Most fields are folded away, and all are remembered, so whatever is set in them is said here.
  function drawChanges() {
    const said = ({ previousSibling: label, selectedOptions, value, placeholder }) =>
      words.labelled(label.textContent, selectedOptions?.[0].text ?? (value || placeholder));
    const dropsIn = options.chosen().drop_in;
    const ofQuickMatch =
      partners.value === "friend" ? [words.party.offered, dropsIn && words.party.noDropIn] : [dropsIn && words.dropInMeans];
    fill(about, [highlights(rules.resolved()) || words.rules.classic, ...ofQuickMatch].filter(Boolean).join(" "));
    fill(differences, el("b", words.changed), " ", changedControls().map(said).join(" · "));
    changed.hidden = changedControls().length === 0;
  }

  function reset() {
    for (const name of Object.keys(changes)) if (name !== "preset") delete changes[name];
    prefer({ changes });
    rules.show();
    options.show();
    clearFaults();
    drawChanges();
    rules.preset.focus();
  }

  async function start({ submitter }) {
    const [name, partner] = [form.elements.name.value, form.elements.partner.value];
    const strength = form.elements.strength.valueAsNumber;
    const variant = partner in words.rules.variants ? partner : undefined;
    const { drop_in, ...clocks } = options.chosen();
    const terms = { rules: { ...rules.chosen(), variant }, ...clocks };
    if (submitter.value === "match") {
      if (partner === "friend") return location.assign(newPartyLink(terms));
      // The chosen strength is left out, since it would part the searchers into twelve pools.
      return visit.sit(await startSearch({ name, ...terms, drop_in }));
    }

    const isInviting = submitter.value === "invite";
    const others = botsAround(partner, strength).map((other) => (isInviting ? OPEN : other));
    const settings = {
      ...terms,
      ...(others.includes(OPEN) ? AMONG_FRIENDS : { undo: true }),
      // The host deals, once the partners are chosen.
      auto_start: !isInviting || Boolean(variant),
    };
    visit.sit(await createGame(name, others, settings, { strength }));
  }

  /** All of them, or those that a change in the named field may have mended. */
  function clearFaults(name) {
    for (const control of form.querySelectorAll("[aria-invalid=true]")) {
      if (!name || control.name === name || control.clashesWith.includes(name)) unmarkFault(control);
    }
    fill(faults);
  }

  // The server judges the rules, and names the fields that it refuses.
  function showFaults(failure) {
    clearFaults();
    for (const { field: path, message } of failure.errors ?? []) {
      const name = path.split(".").at(-1);
      const control = form.elements[name === "variant" ? "partner" : name];
      if (!control || control.nextSibling) continue; // one at a time
      markFault(control, name === "name" ? words.wrongName : words.typeset(inFormWords(name, message)));
      control.clashesWith = message.match(/\w+/g);
    }
    if (!form.querySelector(".fault")) fill(faults, el("p", explain(failure)));
    more.open ||= Boolean(more.querySelector(".fault"));
    form.querySelector("[aria-invalid=true]")?.focus();
  }
}

function markFault(control, message) {
  control.after(el("p.fault", { id: `${control.id}-fault` }, message));
  control.setAttribute("aria-invalid", true);
  control.setAttribute("aria-describedby", `${control.id}-fault`);
}

function unmarkFault(control) {
  control.nextSibling.remove();
  control.removeAttribute("aria-invalid");
  control.removeAttribute("aria-describedby");
}

function botsAround(partner, strength) {
  const bot = (name, least = 1) => ({ kind: "bot", name, strength: Math.max(strength, least) });
  const opposite = { friend: [OPEN], solo: [bot("Ada")], three_player: [] }[partner] ?? [bot("Ada", PARTNERS[partner])];
  return [bot("Milo"), ...opposite, bot("Nora")];
}
