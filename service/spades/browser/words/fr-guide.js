import { hasNil, isSolo, matters } from "../rules.js";

export default {
  atThisTable: "À cette table",
  standardGame: "Le jeu standard",
  firstIdeas: [
    [
      "Un pli,",
      "c’est une carte de chaque joueur. La première fixe la couleur, et la plus forte de cette couleur " +
        "remporte le pli. Ici le roi gagne, car l’as n’est pas un cœur.",
    ],
    [
      "Un atout",
      "bat toutes les autres couleurs, et l’atout est toujours pique. On ne coupe une couleur que si l’on n’en " +
        "a plus. Ici le 2 de pique gagne.",
    ],
  ],
  basics: [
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
    ["Places.", "« 2/4 », c’est 2 plis faits sur 4 annoncés. Suivent le score de l’équipe, à l’étoile, et ses sacs."],
    ["Aide.", "Un conseil est l’avis rapide du robot normal. L’expert est plus fort, tout comme le coach."],
    ["Clavier.", "Les flèches choisissent une annonce ou une carte, et Entrée la confirme."],
  ],

  departures: (rules) => [
    {
      solo: "Chacun joue pour soi, et votre annonce est votre contrat.",
      three_player: "On joue à trois, chacun pour soi avec 17 cartes. Le plus petit trèfle est retiré.",
    }[rules.variant],
    {
      jokers: "Les jokers sont des piques. Dans l’ordre : grand joker, petit joker, as.",
      jokers_deuces:
        "Les jokers et le 2 de carreau sont des piques. Dans l’ordre : grand joker, petit joker, 2 de carreau, " +
        "2 de pique, as.",
      joker_joker_deuce: "Les jokers sont des piques. Dans l’ordre : grand joker, petit joker, 2 de pique, as.",
    }[rules.deck],
    rules.misdeal !== "off" && "Personne ne reçoit une main sans pique.",
    rules.misdeal === "no_spades_or_faces" && "Ni une main sans valet, dame, roi ni as.",
    rules.first_hand === "unbid" &&
      "La première manche se joue sans annonces. Chaque pli vaut 10" +
        (rules.min_team_bid > 0 ? `, mais en faire moins de ${rules.min_team_bid}, c’est chuter un contrat de ${rules.min_team_bid}.` : "."),
    rules.blind_bid !== "off" &&
      `${rules.blind_bid === "always" ? "Vous" : "À 100 de retard, vous"} pouvez annoncer à l’aveugle, pour le double.`,
    rules.blind_bid !== "off" && `C’est alors tout le contrat, d’au moins ${Math.max(rules.blind_bid_min, rules.min_team_bid)}.`,
    rules.cap_team_bid && matters("cap_team_bid", rules) && "Une équipe ne peut pas annoncer plus de plis qu’il n’y en a.",
    rules.points_per_bag !== 1 && `Un sac vaut ${rules.points_per_bag}.`,
    rules.sets_to_lose > 0 && `Une équipe perd quand le nombre de ses chutes atteint ${rules.sets_to_lose}.`,
    { taken: "Faire tous les plis gagne la partie.", bid: "Annoncer et faire tous les plis gagne la partie." }[rules.boston],
    rules.first_seat !== "fixed" &&
      "À chaque manche, la première annonce et l’entame passent au voisin de gauche.",
    {
      mirror: "Vous devez annoncer votre nombre de piques.",
      whiz: "Vous devez annoncer votre nombre de piques, ou nul.",
      suicide: "Dans chaque équipe, l’un des deux doit annoncer nul.",
    }[rules.bidding],
    rules.min_team_bid > 0 &&
      `Un contrat est d’au moins ${rules.min_team_bid}${isSolo(rules) && hasNil(rules) ? ", sauf à annoncer nul" : ""}.`,
    !rules.nil_allowed && "Personne ne peut annoncer nul.",
    rules.nil_allowed && rules.nil_points !== 100 &&
      (rules.nil_points ? `Un nul rapporte ou coûte ${rules.nil_points}.` : "Il n’y a pas de nul : annoncer 0, c’est zéro."),
    rules.nil_pass > 0 && matters("nil_pass", rules) &&
      `Après un nul, les partenaires échangent des cartes\u00a0: ${rules.nil_pass} chacun.`,
    rules.double_nil === "joint" && matters("double_nil", rules) && "Deux partenaires qui annoncent nul réussissent ou chutent ensemble.",
    matters("failed_nil_tricks", rules) && {
      bags_only: "Les plis d’un nul chuté ne sont que des sacs : ils n’aident pas le contrat.",
      ignored: "Les plis d’un nul chuté ne comptent pour rien.",
    }[rules.failed_nil_tricks],
    {
      behind_100: `À 100 de retard, vous pouvez annoncer nul sans voir vos cartes, pour ${rules.blind_nil_points}.`,
      always: `Vous pouvez annoncer nul sans voir vos cartes, pour ${rules.blind_nil_points}.`,
    }[rules.blind_nil],
    rules.blind_nil !== "off" &&
      rules.blind_nil_pass > 0 &&
      `Après un nul à l’aveugle, les partenaires échangent des cartes\u00a0: ${rules.blind_nil_pass} chacun.`,
    {
      after_any_spade: "On peut entamer à pique dès qu’un pique a été joué.",
      any_time: "On peut entamer à pique à tout moment.",
    }[rules.spades_lead],
    rules.missed_contract === "zero" && "Un contrat chuté vaut 0.",
    rules.ten_for_200 && "Un contrat de 10 ou plus rapporte 200.",
    (rules.bag_limit !== 10 || rules.bag_penalty !== 100) &&
      `La limite de sacs est de ${rules.bag_limit}, et l’atteindre coûte ${rules.bag_penalty}.`,
    rules.target_score !== 500 && `L’objectif est de ${rules.target_score}.`,
    rules.losing_score && `Tomber à ${rules.losing_score} fait perdre la partie.`,
    rules.max_hands !== 100 && `La partie s’arrête au plus tard après la manche ${rules.max_hands}.`,
    rules.tie_break === "shared" && "En cas d’égalité à la fin, la victoire est partagée.",
  ],

  clocks: ({ turn_seconds, bank_seconds, game_seconds, absence }, time) => [
    turn_seconds && `Vous avez ${time(turn_seconds)} par coup, puis un robot joue pour vous.`,
    bank_seconds && `Au-delà, vous avez une réserve de ${time(bank_seconds)} pour toute la partie.`,
    game_seconds && `Après ${time(game_seconds)}, la manche en cours est la dernière.`,
    absence === "forfeit" && "Partir, ou dépasser son temps à répétition, c’est déclarer forfait.",
  ],

  practise: "Trois courtes leçons",
  begin: "Commencer",
  nextLesson: "Leçon suivante",
  lessons: {
    bidding: {
      title: "Annoncer",
      task:
        "Annoncez les plis sur lesquels vous pouvez compter. Un as en vaut un, tout comme le roi de pique " +
        "accompagné d’un autre pique. Les petites cartes gagnent rarement, sauf pour couper une couleur courte. " +
        "Que vaut cette main ?",
      passed: "Oui : trois as et le roi de pique font 4. Fermez cette fenêtre pour jouer la manche.",
      failed:
        "Recomptez : trois as, et le roi de pique. Avec au moins trois cartes dans chaque couleur, votre petit " +
        "pique a peu de chances de couper.",
    },
    covering: {
      title: "Couvrir un nul",
      task:
        "Votre partenaire a annoncé nul, et ne doit faire aucun des quatre derniers plis. Entamez de grosses " +
        "cartes, pour que les siennes puissent tomber dessous.",
      passed: "Le nul est réussi, pour 100 points. Sa dame et son 10 sont tombés sous vos grosses cartes.",
      failed:
        "Votre partenaire a dû battre votre petite carte, et le nul chute. Entamez d’abord l’as et le roi.",
    },
    bags: {
      title: "Éviter les sacs",
      task:
        "Votre contrat est réussi, et vous avez 9 sacs : un pli de plus coûte 100. Quand vous ne voulez pas " +
        "d’un pli, jouez votre plus forte carte perdante.",
      passed:
        "La dame est tombée sous le roi, et vos petites cartes ont perdu le reste. Voilà 100 points sauvés.",
      failed: "Vous avez gardé la dame, qui a fait un pli plus tard : le dixième sac. Jetez-la sous le roi.",
    },
  },
};
