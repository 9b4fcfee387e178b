import rules from "./en-rules.js";

const cards = (count) => (count === 1 ? "1 card" : `${count} cards`);
const movedOn = "The game moved on before your move arrived.";

export default {
  otherLanguage: { code: "fr", name: "Français" },
  rules,
  close: "Close",
  cancel: "Cancel",
  labelled: (label, text) => `${label}: ${text}`,

  // Setting up
  tagline: "Bid your tricks. Trust your partner. Spades are always trumps.",
  yourName: "Your name",
  partner: "Partner",
  opponents: "Opponents",
  bots: { easy: "Easy bot", normal: "Normal bot", expert: "Expert bot" },
  aFriend: "A friend",
  houseRules: "House rules, pace and clock",
  pace: "Pace",
  paces: { relaxed: "Relaxed", normal: "Normal", fast: "Fast" },
  clock: "Time for a move",
  noClock: "No clock",
  playNow: "Play now",
  inviteFriends: "Invite friends",
  quickMatch: "Quick match",
  haveCode: "I have an invite code",
  backToGame: "Back to your game",
  joinTable: "Join a table",
  inviteCode: "Invite code",
  takeSeat: "Take a seat",

  // The lobby
  waitingForPlayers: "Waiting for players",
  inviteLink: "Invite link",
  copyLink: "Copy",
  linkCopied: "The link is copied.",
  orCode: "Or give them the code",
  openSeat: "Open seat",
  makePartner: "Make my partner",
  makeOpponent: "Make an opponent",
  remove: "Remove",
  dealtWhenFull: "The cards are dealt when the last seat is taken.",
  botsJoinIn: "Bots take the open seats in",
  startWithBots: "Start with bots",

  // Cards
  ranks: { A: "ace", K: "king", Q: "queen", J: "jack", T: 10, 9: 9, 8: 8, 7: 7, 6: 6, 5: 5, 4: 4, 3: 3, 2: 2 },
  suits: { S: "spades", H: "hearts", C: "clubs", D: "diamonds" },
  jokers: { B: "big joker", L: "little joker" },
  indices: { T: "10" },
  cardName: (rank, suit) => `${rank} of ${suit}`,

  // The table
  camps: { us: "Us", them: "Them" },
  sides: { south: "You", west: "Left opponent", north: "Partner", east: "Right opponent" },
  nameless: (number) => `Player ${number}`,
  figures: { bid: "Bid", tricks: "Tricks", score: "Score", bags: "Bags" },
  nil: "Nil",
  blindNil: "Blind nil",
  autopilot: "Autopilot",
  hasResigned: "Resigned",
  handNumber: (number) => `Hand ${number}`,
  playingTo: (target) => `Game to ${target}`,
  spadesPlayed: (count) => `${count} played`,
  spadesBroken: "Spades broken",
  teamBid: (bid) => `Team bid ${bid}`,
  tricksOfBid: (tricks, bid) => `Tricks ${tricks}/${bid}`,
  tricksNeeded: (count) => `Need ${count}`,
  contractMade: "Made",
  trick: "Trick",
  lastTrick: "Last trick",
  winner: "winner",
  yourHand: "Your hand",
  timeLeft: (seconds) => (seconds > 7200 ? `${Math.round(seconds / 3600)} h` : `${seconds} s`),

  // A turn
  yourTurn: {
    bid: "How many tricks will you take?",
    blind_nil: "Bid nil without seeing your cards?",
    pass: "Choose the cards to pass to your partner.",
    play: "Your turn: play a card.",
  },
  waitingFor: (name) => `Waiting for ${name}…`,
  yourBid: "Your bid",
  lowerBid: "Lower the bid",
  raiseBid: "Raise the bid",
  confirmBid: (bid) => `Bid ${bid}?`,
  seeCards: "See my cards",
  bidBlindNil: "Bid blind nil",
  chosenToPass: (chosen, count) => `${chosen} of ${count} chosen`,
  passCards: (count) => `Pass ${cards(count)}`,
  hint: "Hint",
  botPlaysForYou: "A bot is playing for you.",
  takeBack: "Take over",
  events: {
    hand_dealt: ({ hand_number }) => `Hand ${hand_number} is dealt.`,
    bid_made: ({ name, bid }) => `${name} bids ${bid}.`,
    cards_passed: ({ name, count }) => `${name} passes ${cards(count)}.`,
    card_played: ({ name, card }) => `${name} plays the ${card}.`,
    trick_won: ({ name }) => `${name} takes the trick.`,
    hand_scored: ({ hand_number }) => `Hand ${hand_number} is scored.`,
    turn_timed_out: ({ name }) => `${name} ran out of time.`,
    player_left: ({ name }) => `${name} has left.`,
    player_resigned: ({ name }) => `${name} resigns.`,
  },

  // The menu
  menu: "Game menu",
  letBotPlay: "Let a bot play for me",
  resign: "Resign",
  resignMeans: "Your team loses the game once all its human players have resigned.",
  leave: "Leave the table",
  leaveMeans: "A bot takes your seat, and you can’t come back.",
  fairDeal: "Check the shuffle",
  fairDealMeans:
    "Every deal comes from a secret seed, mixed with a random text from each player. The seed’s hash is shown " +
    "from the start, and the seed at the end. The command “spades verify” checks the record against both.",
  seedHash: "Seed hash",
  seed: "Seed",
  downloadRecord: "Download the record",

  // Scores and the result
  scoreSheet: "Score sheet",
  noHandScored: "No hand has been scored yet.",
  nextHand: "Next hand",
  sheet: {
    bids: "Bids",
    taken: "Tricks",
    contract_points: "Contract",
    nil_points: "Nil",
    bag_points: "New bags",
    bag_penalty: "Bag penalty",
    points: "This hand",
    bags: "Bags carried",
    score: "Score",
  },
  outcomes: { us: "You win!", them: "They win", shared: "A shared win" },
  reasons: {
    target: "The target score was reached.",
    losing_score: "A team fell to the losing score.",
    max_hands: "The last hand has been played.",
    resigned: "A team resigned.",
  },
  rematch: "Rematch",
  rematchOffered: "Another player wants a rematch.",
  newGame: "New game",
  replay: "Replay the game",
  closeReplay: "Close the replay",
  nothingToReplay: "The cards of this game stay secret.",
  goToHand: "Go to a hand",
  move: "Move",
  previousMove: "Previous move",
  nextMove: "Next move",

  // Trouble
  reconnecting: "Connection lost. Reconnecting…",
  unreachable: "The server can’t be reached. Try again in a moment.",
  seatGone: "You no longer have a seat at that table.",
  invitedOnly: "On this server you can play only by invitation.",
  problems: { stale_version: movedOn, not_your_turn: movedOn, table_full: "That table is full." },

  howToPlay: "How to play",
  lessons: [
    ["Teams.", "You and the player opposite are partners. Everyone gets 13 cards, and aces are high."],
    ["Bidding.", "Say how many tricks you expect to take. Your bid and your partner’s make your team’s contract."],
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
    ["House rules.", "They can change any of this. The game menu lists those of your table."],
    ["Keyboard.", "The arrow keys choose a bid or a card, and Enter confirms it."],
  ],
};
