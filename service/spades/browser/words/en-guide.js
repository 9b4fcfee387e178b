// How to play: the standard game, what a table's rules change in it, and the lessons.

import { hasNil, isSolo, matters } from "../rules.js";

export default {
  atThisTable: "At this table",
  standardGame: "The standard game",
  firstIdeas: [
    [
      "A trick",
      "is one card from each player. The first card sets the suit, and the highest card of that suit takes the " +
        "trick. Here the king wins, since the ace is not a heart.",
    ],
    [
      "A trump",
      "beats every other suit, and spades are always trumps. You may play one on another suit only if you " +
        "have none of that suit. Here the 2 of spades wins.",
    ],
  ],
  basics: [
    ["Teams.", "You and the player opposite are partners. Everyone gets 13 cards, and aces are high."],
    [
      "Bidding.",
      "Say how many tricks you expect to take. Your bid and your partner’s make your team’s contract.",
    ],
    [
      "Play.",
      "Follow the suit led if you can; if not, play anything. The highest spade takes the trick, or else the " +
        "highest card of the suit led. You can’t lead a spade until one has been played on another suit, " +
        "unless you hold nothing else.",
    ],
    [
      "Score.",
      "A contract wins 10 points a trick if you make it, and loses as many if you don’t. Each extra trick is a " +
        "bag: it scores 1, but every 10 bags cost 100. The first team to the target wins.",
    ],
    ["Nil.", "A bid of 0 wins 100 if you take no trick at all, and loses 100 if you take one."],
    ["Seats.", "“2/4” is 2 tricks taken of 4 bid. The star is the team’s score, and the sack its bags."],
    ["Help.", "A hint is the normal bot’s quick advice. The expert is stronger, and so is the replay’s coach."],
    ["Keyboard.", "The arrow keys choose a bid or a card, and Enter confirms it."],
  ],

  /** A sentence for each rule that is not the standard one, among falsy values for the rest. */
  departures: (rules) => [
    {
      solo: "Everyone plays alone, and your own bid is your contract.",
      three_player: "Three play, each alone with 17 cards. The lowest club is left out.",
    }[rules.variant],
    {
      jokers: "The jokers are spades. From the top: big joker, little joker, ace.",
      jokers_deuces:
        "The jokers and the 2 of diamonds are spades. From the top: big joker, little joker, 2 of diamonds, " +
        "2 of spades, ace.",
      joker_joker_deuce: "The jokers are spades. From the top: big joker, little joker, 2 of spades, ace.",
    }[rules.deck],
    rules.misdeal !== "off" && "Nobody is dealt a hand with no spade.",
    rules.misdeal === "no_spades_or_faces" && "Nor one with no jack, queen, king or ace.",
    rules.first_hand === "unbid" &&
      "Nobody bids in the first hand. Each trick scores 10" +
        (rules.min_team_bid > 0 ? `, but fewer than ${rules.min_team_bid} is a missed contract of ${rules.min_team_bid}.` : "."),
    rules.blind_bid !== "off" &&
      `${rules.blind_bid === "always" ? "You" : "When 100 behind, you"} may bid blind, for double.`,
    rules.blind_bid !== "off" && `A blind bid is the whole contract, and at least ${Math.max(rules.blind_bid_min, rules.min_team_bid)}.`,
    rules.cap_team_bid && matters("cap_team_bid", rules) && "Partners can’t bid more tricks than there are.",
    rules.points_per_bag !== 1 && `A bag scores ${rules.points_per_bag}.`,
    rules.sets_to_lose > 0 && `A team loses when its missed contracts reach ${rules.sets_to_lose}.`,
    { taken: "Taking every trick wins the game.", bid: "Bidding and taking every trick wins the game." }[rules.boston],
    rules.first_seat !== "fixed" && "The first to bid and lead moves one seat to the left each hand.",
    {
      mirror: "You must bid the number of spades that you hold.",
      whiz: "You must bid the number of spades that you hold, or nil.",
      suicide: "One partner in each team must bid nil.",
    }[rules.bidding],
    rules.min_team_bid > 0 &&
      `A contract must be at least ${rules.min_team_bid}${isSolo(rules) && hasNil(rules) ? ", unless you bid nil" : ""}.`,
    !rules.nil_allowed && "Nobody may bid nil.",
    rules.nil_allowed && rules.nil_points !== 100 &&
      (rules.nil_points ? `A nil wins or loses ${rules.nil_points}.` : "There is no nil: a bid of 0 is just zero."),
    rules.nil_pass > 0 && matters("nil_pass", rules) && `After a nil, the partners exchange cards: ${rules.nil_pass} each.`,
    rules.double_nil === "joint" && matters("double_nil", rules) && "If both partners bid nil, both make it or both fail.",
    matters("failed_nil_tricks", rules) && {
      bags_only: "The tricks of a failed nil are only bags: they don’t help the contract.",
      ignored: "The tricks of a failed nil count for nothing.",
    }[rules.failed_nil_tricks],
    {
      behind_100: `When 100 behind, you may bid nil before you see your cards, for ${rules.blind_nil_points}.`,
      always: `You may bid nil before you see your cards, for ${rules.blind_nil_points}.`,
    }[rules.blind_nil],
    rules.blind_nil !== "off" &&
      rules.blind_nil_pass > 0 &&
      `After a blind nil, the partners exchange cards: ${rules.blind_nil_pass} each.`,
    {
      after_any_spade: "Spades may be led once any spade has been played.",
      any_time: "Spades may be led at any time.",
    }[rules.spades_lead],
    rules.missed_contract === "zero" && "A missed contract scores 0.",
    rules.ten_for_200 && "A contract of 10 or more wins 200.",
    (rules.bag_limit !== 10 || rules.bag_penalty !== 100) &&
      `The bag limit is ${rules.bag_limit}, and reaching it costs ${rules.bag_penalty}.`,
    rules.target_score !== 500 && `The target is ${rules.target_score}.`,
    rules.losing_score && `Falling to ${rules.losing_score} loses the game.`,
    rules.max_hands !== 100 && `The game ends after hand ${rules.max_hands} at the latest.`,
    rules.tie_break === "shared" && "A tie at the end is a shared win.",
  ],

  clocks: ({ turn_seconds, bank_seconds, game_seconds, absence }, time) => [
    turn_seconds && `You have ${time(turn_seconds)} for a move, and then a bot makes it.`,
    bank_seconds && `Beyond that, you have a bank of ${time(bank_seconds)} for the whole game.`,
    game_seconds && `After ${time(game_seconds)}, the hand in play is the last.`,
    absence === "forfeit" && "Whoever leaves, or keeps running out of time, forfeits the game.",
  ],

  practise: "Three short lessons",
  begin: "Begin",
  nextLesson: "Next lesson",
  lessons: {
    bidding: {
      title: "Bidding",
      task:
        "Bid the tricks that you can count on. An ace is one, and so is the king of spades with another spade " +
        "beside it. Low cards seldom win, unless you are short of a suit and can trump it. What is this hand worth?",
      passed: "Yes: three aces and the king of spades make 4. Close this to play the hand out.",
      failed:
        "Count again: three aces, and the king of spades. With three cards or more in every suit, your low " +
        "spade is unlikely to trump anything.",
    },
    covering: {
      title: "Covering a nil",
      task:
        "Your partner bid nil, and must take none of the last four tricks. Lead high cards, so that your " +
        "partner can drop dangerous ones under them.",
      passed: "The nil is made, for 100 points. Your high cards let your partner shed the queen and the 10.",
      failed: "Your partner had to beat your low card, and the nil is lost. Lead the ace and the king first.",
    },
    bags: {
      title: "Avoiding bags",
      task:
        "Your contract is made, and you have 9 bags: one more trick costs 100. When you don’t want a trick, " +
        "play the highest card that still loses.",
      passed:
        "The queen fell safely under the king, and your low cards lost the rest. That saved 100 points.",
      failed:
        "You kept the queen, and it won a trick later: the tenth bag. Drop it under the king while you can.",
    },
  },
};
