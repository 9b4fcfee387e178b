// The API's presets and options, in the order of the form. An option with no `values` is a number.

import { hasAnyNil, hasBlindNil } from "../rules.js";

const yesOrNo = { true: "Yes", false: "No" };

export default {
  preset: "Rules",
  variant: "Partner",
  variants: { solo: "Solo, 4 players", three_player: "Solo, 3 players" },
  quoted: (label) => `“${label}”`,
  wholeNumber: (low, high) => `Enter a whole number from ${low} to ${high}.`,
  losingScore: "Enter a whole number from -2000 to -50, or leave it empty.",
  houseRuleCount: (count) => `(${count} house ${count > 1 ? "rules" : "rule"})`,
  presets: {
    standard: "Standard",
    custom: "Custom",
    traditional: "Traditional",
    jokers: "Jokers",
    whiz: "Whiz",
    mirror: "Mirror",
    suicide: "Suicide",
    street: "Street",
  },
  classic: "The classic game, with nil and bags.",
  highlights: (rules) => [
    {
      whiz: "Bid the number of spades that you hold, or nil.",
      mirror: "Bid exactly the number of spades that you hold.",
      suicide: "One partner in each team must bid nil.",
    }[rules.bidding],
    {
      jokers: "Two jokers are the top spades.",
      jokers_deuces: "Jokers and deuces are the top spades.",
      joker_joker_deuce: "Joker, joker, deuce.",
    }[rules.deck],
    !hasAnyNil(rules) && "No nil.",
    hasBlindNil(rules) && "Blind nil.",
    rules.blind_bid !== "off" && "Blind bids.",
    rules.sets_to_lose > 0 && (rules.sets_to_lose > 1 ? `${rules.sets_to_lose} sets lose.` : "One set loses."),
    rules.first_seat === "rotating" && "The lead rotates.",
  ],
  options: {
    target_score: { label: "Target score" },
    losing_score: { label: "Losing score", empty: "None" },
    max_hands: { label: "Most hands" },
    tie_break: { label: "On a tie", values: { extra_hand: "Play on", shared: "Share the win" } },
    first_seat: { label: "First to bid", values: { fixed: "Always the same", rotating: "Rotates", drawn: "By lot" } },
    bidding: {
      label: "Bidding",
      values: { free: "Free", mirror: "Mirror", whiz: "Whiz", suicide: "Suicide" },
    },
    min_team_bid: { label: "Lowest team bid" },
    nil_allowed: { label: "A bid of 0 allowed", values: yesOrNo },
    nil_points: { label: "Points for nil" },
    nil_pass: { label: "Cards passed after a nil" },
    double_nil: { label: "Two partners’ nils", values: { separate: "Count apart", joint: "Count as one" } },
    failed_nil_tricks: {
      label: "A failed nil’s tricks",
      values: { count: "Count", bags_only: "Are only bags", ignored: "Are ignored" },
    },
    blind_nil: {
      label: "Blind nil",
      values: { off: "Never", behind_100: "When 100 behind", always: "Always" },
    },
    blind_nil_points: { label: "Points for blind nil" },
    blind_nil_pass: { label: "Cards passed after a blind nil" },
    deck: {
      label: "Deck",
      values: { standard: "Standard", jokers: "Jokers", jokers_deuces: "Jokers and deuces", joker_joker_deuce: "Joker, joker, deuce" },
    },
    spades_lead: {
      label: "Leading spades",
      values: { after_ruff: "After a ruff", after_any_spade: "After any spade", any_time: "At any time" },
    },
    bag_limit: { label: "Bag limit" },
    bag_penalty: { label: "Bag penalty" },
    missed_contract: {
      label: "A missed contract",
      values: { minus_bid: "Loses its points", zero: "Scores 0" },
    },
    ten_for_200: { label: "200 for a bid of 10", values: yesOrNo },
    first_hand: { label: "The first hand", values: { bid: "Is bid", unbid: "Is not bid" } },
    blind_bid: { label: "Blind bids", values: { off: "Never", behind_100: "When 100 behind", always: "Always" } },
    blind_bid_min: { label: "Lowest blind bid" },
    cap_team_bid: { label: "Team bid of 13 at most", values: yesOrNo },
    points_per_bag: { label: "Points for a bag" },
    sets_to_lose: { label: "Sets that lose (0: none)" },
    boston: { label: "A Boston wins", values: { off: "Never", taken: "If taken", bid: "If bid" } },
    misdeal: { label: "Redeal", values: { off: "Never", no_spades: "With no spade", no_spades_or_faces: "No spade or no face" } },
  },
};
