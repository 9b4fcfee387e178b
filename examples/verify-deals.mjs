// Checks a game's deals by the method in docs/fair-deals.md. Usage: node verify-deals.mjs RECORD.json
import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";

const fail = (message) => { console.error(message); process.exit(1); };
if (process.argv.length !== 3) fail("Usage: node verify-deals.mjs RECORD.json");
const { seed, seed_hash, rules, seats, hands, unfinished_hand, preset_hands, preset_seed } = JSON.parse(readFileSync(process.argv[2], "utf8"));
if (!seed) fail("No seed yet: the record shows it only once the game is over.");
// The seed is used as text, here and as the HMAC key: its hex digits are not decoded.
if (createHash("sha256").update(seed).digest("hex") !== seed_hash) fail("The seed does not match seed_hash.");
if (preset_seed) console.log("The game's creator chose the seed, and so knew the deals.");

const plain = [..."SHCD"].flatMap((suit) => [..."AKQJT98765432"].map((rank) => rank + suit));
const [front, removed] = {
  standard: [[], []],
  jokers: [["BJ", "LJ"], ["2C", "2D"]],
  jokers_deuces: [["BJ", "LJ", "2D", "2S"], ["2C", "2H", "2D", "2S"]],
  joker_joker_deuce: [["BJ", "LJ", "2S"], ["2D", "2H", "2S"]],
}[rules.deck];
const deck = [...front, ...plain.filter((card) => !removed.includes(card))];
if (seats.length === 3) deck.splice(deck.findLastIndex((card) => card[1] === "C"), 1);
const each = deck.length / seats.length;

function* randomBytes(purpose, ...more) {
  const lines = [purpose, ...seats.map((seat) => (seat.entropy ?? "").normalize()), ...more];
  for (let block = 0; ; block++) yield* createHmac("sha256", seed).update([...lines, block].join("\n")).digest();
}

function pickBelow(n, bytes) {
  let byte;
  do byte = bytes.next().value; while (byte >= 256 - (256 % n)); // Higher bytes would favour low picks.
  return byte % n;
}

function shuffled(bytes) {
  const cards = [...deck];
  for (let i = deck.length - 1; i >= 1; i--) {
    const j = pickBelow(i + 1, bytes);
    [cards[i], cards[j]] = [cards[j], cards[i]];
  }
  return seats.map((_, n) => cards.slice(n * each, (n + 1) * each).sort((a, b) => deck.indexOf(a) - deck.indexOf(b)));
}

function isMisdealt(cards) {
  const hasSpade = cards.some((card) => card[1] === "S" || front.includes(card));
  const hasFace = cards.some((card) => "JQKA".includes(card[0]));
  return { no_spades: !hasSpade, no_spades_or_faces: !hasSpade || !hasFace }[rules.misdeal];
}

function dealFor(number) {
  const bytes = randomBytes("spades-deal-1", number);
  let deal;
  do deal = shuffled(bytes); while (deal.some(isMisdealt));
  return deal;
}

const firstHand = hands[0] ?? unfinished_hand;
if (rules.first_seat === "drawn" && firstHand) {
  const same = firstHand.first_seat === pickBelow(seats.length, randomBytes("spades-seat-1"));
  console.log(`first seat: ${same ? "ok" : "DIFFERENT"}`);
  if (!same) process.exitCode = 1;
}

for (const { number, deal } of unfinished_hand?.deal ? [...hands, unfinished_hand] : hands) {
  // The game's creator fixed preset hands, so the seed says nothing about them.
  if (number <= preset_hands) { console.log(`hand ${number}: preset, skipped`); continue; }
  const same = JSON.stringify(deal.hands.map((hand) => hand.cards)) === JSON.stringify(dealFor(number));
  console.log(`hand ${number}: ${same ? "ok" : "DIFFERENT"}`);
  if (!same) process.exitCode = 1;
}
