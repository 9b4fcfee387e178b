// Measures the table as it is drawn. A test calls `layoutFaults()`, and wants an empty list.

{
  const PARTS =
    ".team, .facts, .player, .held, .open-hand, .last-trick, .trick .card, .prompt, .status, .hand .card, " +
    ".aids button, .spectator, .undo button, .coach button, .replay-controls > *, header button, header a";
  const SMALLEST_TEXT = 12;
  const NARROWEST_CARD = 24;
  const NARROWEST_BID = 32;
  // A notice may lie over these for its few seconds.
  const UNDER_NOTICES = "header *, .facts, .last-trick";

  const box = (node) => node.getBoundingClientRect();
  const isShown = (node) => box(node).width > 1 && box(node).height > 1;
  const label = (node) =>
    node.dataset.card ?? `${node.className || node.tagName} “${node.textContent.slice(0, 24)}”`;
  const overlap = (one, other, slack = 1) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > slack;
  const isWithin = (inner, outer, slack = 1) =>
    inner.left >= outer.left - 1 &&
    inner.right <= outer.right + 1 &&
    inner.top >= outer.top - slack &&
    inner.bottom <= outer.bottom + slack;
  const pairs = (list) => list.flatMap((one, place) => list.slice(place + 1).map((other) => [one, other]));

  function* partFaults(parts) {
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight)
      yield `the page is ${scrollWidth}×${scrollHeight}`;
    for (const part of parts) if (!isWithin(box(part), screen)) yield `${label(part)} is off the screen`;
    // The cards of a hand or a trick are meant to overlap.
    const pile = (part) => part.closest(".hand, .trick") ?? part;
    for (const [one, other] of pairs(parts)) {
      if (pile(one) !== pile(other) && overlap(box(one), box(other)))
        yield `${label(one)} overlaps ${label(other)}`;
    }
  }

  function* textFaults(part) {
    const lines = [];
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const holder = texts.currentNode.parentElement;
      if (holder.closest(".card, .unseen, .emote, select") || !isShown(holder)) continue;
      if (parseFloat(getComputedStyle(holder).fontSize) < SMALLEST_TEXT)
        yield `${label(holder)} is too small`;
      const range = document.createRange();
      range.selectNode(texts.currentNode);
      // A long name is cut short, but some of it must show.
      if (holder.matches(".name") && holder.clientWidth < Math.min(holder.scrollWidth, 30))
        yield "a name is hidden";
      for (const line of holder.matches(".name") ? [box(holder)] : range.getClientRects()) {
        const frame = holder.closest("button") ?? part;
        if (!isWithin(line, box(frame), 3)) yield `${label(holder)} runs out of ${label(frame)}`;
        lines.push({ holder, line });
      }
    }
    for (const [one, other] of pairs(lines)) {
      if (overlap(one.line, other.line, 5)) yield `${label(one.holder)} overlaps ${label(other.holder)}`;
    }
  }

  function* cardFaults() {
    for (const card of document.querySelectorAll(":is(.hand, .trick, .open-hand) [data-card]")) {
      const face = [...card.querySelectorAll("svg > g")].find(
        (each) => getComputedStyle(each).display !== "none",
      );
      for (const sign of [face.querySelector("text"), face.querySelector("text").nextSibling]) {
        const { left, top, width, height } = box(sign);
        const onTop = document.elementFromPoint(left + width / 2, top + height / 2);
        if (!card.contains(onTop)) yield `the corner of ${label(card)} is covered`;
      }
    }
    for (const [one, other] of pairs([...document.querySelectorAll(".table:not(.replay) .slot")])) {
      const apart = Math.hypot(one.offsetLeft - other.offsetLeft, one.offsetTop - other.offsetTop);
      if (apart < NARROWEST_CARD) yield `${one.dataset.key} is too narrow to tap`;
    }
  }

  function* bidFaults() {
    for (const bid of document.querySelectorAll(".numbers button"))
      if (box(bid).width < NARROWEST_BID) return yield `a bid is ${Math.round(box(bid).width)} px wide`;
  }

  function* noticeFaults(parts) {
    const notices = document.querySelector(".notices");
    if (!notices.textContent.trim()) return;
    for (const part of parts)
      if (!part.matches(UNDER_NOTICES) && overlap(box(part), box(notices))) yield `a notice covers ${label(part)}`;
    if (notices.scrollHeight > notices.clientHeight + 1) yield "a notice is cut off";
  }

  window.layoutFaults = () => {
    const parts = [...document.querySelectorAll(PARTS)].filter(isShown);
    if (document.querySelectorAll(".player").length < 3) return ["there is no table"];
    const ofText = parts.flatMap((part) => [...textFaults(part)]);
    return [...partFaults(parts), ...ofText, ...cardFaults(), ...bidFaults(), ...noticeFaults(parts)];
  };
}
