// An invitation, as a link and as a code. The code is in the link's fragment, which no server sees.

import { button, field } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { words } from "../words/words.js";

export const inviteLink = (code) => new URL(`#invite=${code}`, location).href;

export const takesLatecomers = (view) => Boolean(view.late_join && view.invite_code) && view.join !== "key_only";

/** The code in what a player typed or pasted, which may be the link, or a message that holds it. */
export const codeIn = (text) => text.match(/invite=([\w-]+)/)?.[1] ?? text;

/** As forgiving as the server is. */
export function isSameCode(one, other) {
  const plain = (code) => code.toUpperCase().replace(/\W|_/g, "").replace(/O/g, "0").replace(/[IL]/g, "1");
  return plain(one) === plain(other);
}

export function invitation(code) {
  return el("div.invitation", shareLink(words.inviteLink, inviteLink(code)), el("p", words.orCode, " ", el("code", code)));
}

export function shareLink(label, value, name = "link") {
  const link = el("input", { name, value, readonly: true, onfocus: () => link.select() });
  return [field(label, link), button(words.copyLink, () => copy(link))];
}

async function copy(link) {
  link.select();
  // A page served over plain HTTP has no navigator.clipboard.
  if (navigator.clipboard) await navigator.clipboard.writeText(link.value);
  else document.execCommand("copy");
  notify(words.linkCopied);
}
