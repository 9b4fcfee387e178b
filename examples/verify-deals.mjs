// Checks a game's deals by the method in docs/fair-deals.md. Usage: node verify-deals.mjs RECORD.json
import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";

const fail = (message) => { console.error(message); process.exit(1); };
if (process.argv.length !== 3) fail("Usage: node verify-deals.mjs RECORD.json");
const { seed, seed_hash, rules, seats, hands, unfinished_hand, preset_hands } = JSON.parse(readFileSync(process.argv[2], "utf8"));
if (!seed) fail("No seed yet: the record shows it only once the game is over.");
// The seed is used as text, here and as the HMAC key: its hex digits are not decoded.
if (createHash("sha256").update(seed).digest("hex") !== seed_hash) fail("The seed does not match seed_hash.");

const plain = [..."SHCD"].flatMap((suit) => [..."AKQJT98765432"].map((rank) => rank + suit));
const front = { standard: [], jokers: ["BJ", "LJ"], jokers_deuces: ["BJ", "LJ", "2D", "2S"] }[rules.deck];
const removed = { standard: [], jokers: ["2C", "2D"], jokers_deuces: ["2C", "2H", "2D", "2S"] }[rules.deck];
const deck = [...front, ...plain.filter((card) => !removed.includes(card))];
if (seats.length === 3) deck.splice(deck.findLastIndex((card) => card[1] === "C"), 1);
const each = deck.length / seats.length;

function* randomBytes(number) {
  const lines = ["spades-deal-1", ...seats.map((seat) => (seat.entropy ?? "").normalize()), number];
  for (let block = 0; ; block++) yield* createHmac("sha256", seed).update([...lines, block].join("\n")).digest();
}

function dealFor(number) {
  const cards = [...deck], bytes = randomBytes(number);
  for (let i = deck.length - 1; i >= 1; i--) {
    const n = i + 1;
    let byte;
    do byte = bytes.next().value; while (byte >= 256 - (256 % n)); // Higher bytes would favour low picks.
    [cards[i], cards[byte % n]] = [cards[byte % n], cards[i]];
  }
  return seats.map((_, n) => cards.slice(n * each, (n + 1) * each).sort((a, b) => deck.indexOf(a) - deck.indexOf(b)));
}

for (const { number, deal } of unfinished_hand?.deal ? [...hands, unfinished_hand] : hands) {
  // The game's creator fixed preset hands, so the seed says nothing about them.
  if (number <= preset_hands) { console.log(`hand ${number}: preset, skipped`); continue; }
  const same = JSON.stringify(deal.hands.map((hand) => hand.cards)) === JSON.stringify(dealFor(number));
  console.log(`hand ${number}: ${same ? "ok" : "DIFFERENT"}`);
  if (!same) process.exitCode = 1;
}
