import rules from "./fr-rules.js";

const cards = (count) => (count === 1 ? "1 carte" : `${count} cartes`);
const movedOn = "La partie a avancé avant l’arrivée de votre coup.";

export default {
  otherLanguage: { code: "en", name: "English" },
  rules,
  close: "Fermer",
  cancel: "Annuler",
  labelled: (label, text) => `${label} : ${text}`,

  // Setting up
  tagline: "Annoncez vos plis. Comptez sur votre partenaire. L’atout, c’est pique.",
  yourName: "Votre nom",
  partner: "Partenaire",
  opponents: "Adversaires",
  bots: { easy: "Robot facile", normal: "Robot normal", expert: "Robot expert" },
  aFriend: "Un ami",
  houseRules: "Règles maison, rythme et chrono",
  pace: "Rythme",
  paces: { relaxed: "Tranquille", normal: "Normal", fast: "Rapide" },
  clock: "Temps par coup",
  noClock: "Sans chrono",
  playNow: "Jouer",
  inviteFriends: "Inviter des amis",
  quickMatch: "Partie rapide",
  haveCode: "J’ai un code d’invitation",
  backToGame: "Reprendre votre partie",
  joinTable: "Rejoindre une table",
  inviteCode: "Code d’invitation",
  takeSeat: "Prendre place",

  // The lobby
  waitingForPlayers: "En attente des joueurs",
  inviteLink: "Lien d’invitation",
  copyLink: "Copier",
  linkCopied: "Le lien est copié.",
  orCode: "Ou donnez-leur le code",
  openSeat: "Place libre",
  makePartner: "Jouer avec",
  makeOpponent: "Jouer contre",
  remove: "Retirer",
  dealtWhenFull: "Les cartes sont distribuées dès que la dernière place est prise.",
  botsJoinIn: "Des robots prennent les places libres dans",
  startWithBots: "Commencer avec des robots",

  // Cards
  ranks: { A: "as", K: "roi", Q: "dame", J: "valet", T: 10, 9: 9, 8: 8, 7: 7, 6: 6, 5: 5, 4: 4, 3: 3, 2: 2 },
  suits: { S: "pique", H: "cœur", C: "trèfle", D: "carreau" },
  jokers: { B: "grand joker", L: "petit joker" },
  indices: { T: "10", K: "R", Q: "D", J: "V", B: "G", L: "P" },
  cardName: (rank, suit) => `${rank} de ${suit}`,

  // The table
  camps: { us: "Nous", them: "Eux" },
  sides: { south: "Vous", west: "Adversaire de gauche", north: "Partenaire", east: "Adversaire de droite" },
  nameless: (number) => `Joueur ${number}`,
  figures: { bid: "Annonce", tricks: "Plis", score: "Score", bags: "Sacs" },
  nil: "Nul",
  blindNil: "Nul à l’aveugle",
  autopilot: "Pilote auto",
  hasResigned: "Abandon",
  handNumber: (number) => `Manche ${number}`,
  playingTo: (target) => `Partie en ${target}`,
  spadesPlayed: (count) => `${count} ${count > 1 ? "joués" : "joué"}`,
  spadesBroken: "Pique ouvert",
  teamBid: (bid) => `Contrat ${bid}`,
  tricksOfBid: (tricks, bid) => `Plis ${tricks}/${bid}`,
  tricksNeeded: (count) => `Encore ${count}`,
  contractMade: "Réussi",
  trick: "Pli",
  lastTrick: "Dernier pli",
  winner: "gagnant",
  yourHand: "Votre main",
  timeLeft: (seconds) => (seconds > 7200 ? `${Math.round(seconds / 3600)} h` : `${seconds} s`),

  // A turn
  yourTurn: {
    bid: "Combien de plis ferez-vous ?",
    blind_nil: "Annoncer nul sans voir vos cartes ?",
    pass: "Choisissez les cartes à passer à votre partenaire.",
    play: "À vous : jouez une carte.",
  },
  waitingFor: (name) => `${name} réfléchit…`,
  yourBid: "Votre annonce",
  lowerBid: "Baisser l’annonce",
  raiseBid: "Monter l’annonce",
  confirmBid: (bid) => `Annoncer ${bid} ?`,
  seeCards: "Voir mes cartes",
  bidBlindNil: "Tenter le nul",
  chosenToPass: (chosen, count) => `${chosen} sur ${count}`,
  passCards: (count) => `Passer ${cards(count)}`,
  received: "De votre partenaire",
  hint: "Conseil",
  botPlaysForYou: "Un robot joue pour vous.",
  takeBack: "Reprendre",
  events: {
    hand_dealt: ({ hand_number }) => `La manche ${hand_number} est distribuée.`,
    bid_made: ({ name, bid }) => `${name} annonce ${bid}.`,
    cards_passed: ({ name, count }) => `${name} passe ${cards(count)}.`,
    card_played: ({ name, card }) => `${name} joue : ${card}.`,
    trick_won: ({ name }) => `${name} remporte le pli.`,
    hand_scored: ({ hand_number }) => `La manche ${hand_number} est comptée.`,
    turn_timed_out: ({ name }) => `${name} a dépassé son temps.`,
    player_left: ({ name }) => `${name} a quitté la table.`,
    player_resigned: ({ name }) => `${name} abandonne.`,
  },

  // The menu
  menu: "Menu de la partie",
  letBotPlay: "Laisser un robot jouer pour moi",
  resign: "Abandonner",
  resignMeans: "Votre équipe perd la partie dès que tous ses joueurs humains ont abandonné.",
  leave: "Quitter la table",
  leaveMeans: "Un robot prend votre place, et vous ne pourrez pas revenir.",
  fairDeal: "Vérifier le mélange",
  fairDealMeans:
    "Chaque donne vient d’une graine secrète, mêlée à un texte aléatoire de chaque joueur. Son empreinte est " +
    "affichée dès le début, et la graine à la fin. La commande « spades verify » les compare au relevé.",
  seedHash: "Empreinte de la graine",
  seed: "Graine",
  downloadRecord: "Télécharger le relevé",

  // Scores and the result
  scoreSheet: "Feuille de marque",
  noHandScored: "Aucune manche n’est encore comptée.",
  nextHand: "Manche suivante",
  sheet: {
    bids: "Annonces",
    taken: "Plis",
    contract_points: "Contrat",
    nil_points: "Nul",
    bag_points: "Nouveaux sacs",
    bag_penalty: "Pénalité de sacs",
    points: "Cette manche",
    bags: "Sacs reportés",
    score: "Score",
  },
  outcomes: { us: "Vous gagnez !", them: "Ils gagnent", shared: "Victoire partagée", none: "Pas de vainqueur" },
  reasons: {
    target: "L’objectif est atteint.",
    losing_score: "Une équipe est tombée au score éliminatoire.",
    max_hands: "La dernière manche est jouée.",
    resigned: "Une équipe a abandonné.",
    aborted: "La partie a été annulée.",
  },
  rematch: "Revanche",
  rematchOffered: "Un autre joueur demande une revanche.",
  newGame: "Nouvelle partie",
  replay: "Revoir la partie",
  closeReplay: "Revenir au résultat",
  nothingToReplay: "Les cartes de cette partie restent secrètes.",
  goToHand: "Aller à une manche",
  move: "Coup",
  previousMove: "Coup précédent",
  nextMove: "Coup suivant",

  // Trouble
  reconnecting: "Connexion perdue. Reconnexion…",
  unreachable: "Le serveur est injoignable. Réessayez dans un instant.",
  seatGone: "Vous n’avez plus de place à cette table.",
  invitedOnly: "Sur ce serveur, on ne joue que sur invitation.",
  problems: { stale_version: movedOn, not_your_turn: movedOn, table_full: "Cette table est complète." },

  howToPlay: "Comment jouer",
  lessons: [
    [
      "Équipes.",
      "Vous jouez avec la personne d’en face. Chacun reçoit 13 cartes, et l’as est la plus forte.",
    ],
    [
      "Annonces.",
      "Dites combien de plis vous pensez faire. Les deux annonces d’une équipe forment son contrat.",
    ],
    [
      "Jeu.",
      "Fournissez la couleur demandée ; à défaut, jouez ce que vous voulez. Le plus gros pique remporte le pli, " +
        "ou sinon la plus forte carte de la couleur demandée. On n’entame pas à pique avant que quelqu’un ait " +
        "coupé, sauf si l’on n’a rien d’autre.",
    ],
    [
      "Marque.",
      "Un contrat réussi rapporte 10 points par pli annoncé ; chuté, il en coûte autant. Chaque pli en trop est " +
        "un sac : il vaut 1 point, mais 10 sacs en coûtent 100. La première équipe à atteindre l’objectif gagne.",
    ],
    ["Nul.", "Annoncer 0 rapporte 100 points si vous ne faites aucun pli, et en coûte 100 sinon."],
    ["Règles maison.", "Elles peuvent tout changer. Le menu de la partie donne celles de votre table."],
    ["Clavier.", "Les flèches choisissent une annonce ou une carte, et Entrée la confirme."],
  ],
};
