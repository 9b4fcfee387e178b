// The few rules that it takes to work out a table between two views.
// None of them decides a move or a score.

const SUITS = "SHCD";
const RANKS = "AKQJT98765432";
// The spades above the ace, highest first.
const TOP_SPADES = { jokers: ["BJ", "LJ"], jokers_deuces: ["BJ", "LJ", "2D", "2S"] };

const topSpades = (deck) => TOP_SPADES[deck] ?? [];
export const countsAsSpade = (card, deck) => card[1] === "S" || topSpades(deck).includes(card);
export const handSize = (view) => Math.floor(52 / view.seats.length);

export function breaksSpades(card, led, { deck, spades_lead }) {
  return countsAsSpade(card, deck) && (spades_lead !== "after_ruff" || !countsAsSpade(led, deck));
}

/** In the order of a view's `hand`. */
export function sorted(cards, deck) {
  const order = [...topSpades(deck), ...[...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit))];
  return [...cards].sort((one, other) => order.indexOf(one) - order.indexOf(other));
}

export function tricksTowardContract(view, team) {
  const counts = (seat) => seat.team === team && (seat.bid !== 0 || view.rules.failed_nil_tricks === "count");
  return view.seats.filter(counts).reduce((sum, { tricks }) => sum + tricks, 0);
}
