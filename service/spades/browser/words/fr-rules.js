const yesOrNo = { true: "Oui", false: "Non" };

export default {
  preset: "Règles",
  variant: "Partenaire",
  variants: { solo: "En solo, à 4", three_player: "En solo, à 3" },
  quoted: (label) => `« ${label} »`,
  presets: {
    standard: { name: "Standard", about: "Le jeu classique, avec nuls et sacs." },
    custom: { name: "Sur mesure", about: "Le jeu classique, avec un objectif plus court ou plus long." },
    traditional: {
      name: "Traditionnel",
      about: "L’entame tourne, et une équipe distancée peut tenter le nul à l’aveugle.",
    },
    jokers: { name: "Jokers", about: "Deux jokers sont les plus gros piques, et il n’y a pas de nul." },
    whiz: { name: "Whiz", about: "Annoncez votre nombre de piques, ou nul." },
    mirror: { name: "Miroir", about: "Annoncez exactement votre nombre de piques." },
    suicide: { name: "Suicide", about: "Dans chaque équipe, l’un des deux doit annoncer nul." },
    street: { name: "Street", about: "Jokers et deux de pique, annonces à l’aveugle, et trois chutes font perdre." },
  },
  options: {
    target_score: { label: "Objectif" },
    losing_score: { label: "Score éliminatoire", empty: "Aucun" },
    max_hands: { label: "Manches au plus" },
    tie_break: { label: "À égalité", values: { extra_hand: "On continue", shared: "On partage" } },
    first_seat: {
      label: "Premier à annoncer",
      values: { fixed: "Toujours le même", rotating: "À tour de rôle", drawn: "Tiré au sort" },
    },
    bidding: {
      label: "Annonces",
      values: { free: "Libres", mirror: "Miroir", whiz: "Whiz", suicide: "Suicide" },
    },
    min_team_bid: { label: "Contrat minimal" },
    nil_allowed: { label: "Nul autorisé", values: yesOrNo },
    nil_points: { label: "Points du nul" },
    nil_pass: { label: "Cartes passées après un nul" },
    double_nil: { label: "Deux nuls d’une équipe", values: { separate: "Sont séparés", joint: "Sont liés" } },
    failed_nil_tricks: {
      label: "Plis d’un nul chuté",
      values: { count: "Comptent", bags_only: "Sont des sacs", ignored: "Sont ignorés" },
    },
    blind_nil: {
      label: "Nul à l’aveugle",
      values: { off: "Jamais", behind_100: "À 100 de retard", always: "Toujours" },
    },
    blind_nil_points: { label: "Points à l’aveugle" },
    blind_nil_pass: { label: "Cartes passées à l’aveugle" },
    deck: {
      label: "Jeu",
      values: { standard: "Standard", jokers: "Jokers", jokers_deuces: "Jokers et deux", joker_joker_deuce: "Jokers et 2 de pique" },
    },
    spades_lead: {
      label: "Entame à pique",
      values: {
        after_ruff: "Après une coupe",
        after_any_spade: "Après tout pique",
        any_time: "À tout moment",
      },
    },
    bag_limit: { label: "Limite de sacs" },
    bag_penalty: { label: "Pénalité de sacs" },
    missed_contract: { label: "Un contrat chuté", values: { minus_bid: "Perd ses points", zero: "Vaut 0" } },
    ten_for_200: { label: "200 pour 10 annoncés", values: yesOrNo },
    first_hand: { label: "Première manche", values: { bid: "Avec annonces", unbid: "Sans annonces" } },
    blind_bid: { label: "Contrat à l’aveugle", values: { off: "Jamais", behind_100: "À 100 de retard", always: "Toujours" } },
    blind_bid_min: { label: "Minimum à l’aveugle" },
    cap_team_bid: { label: "Contrat de 13 au plus", values: yesOrNo },
    points_per_bag: { label: "Points par sac" },
    sets_to_lose: { label: "Chutes éliminatoires" },
    boston: { label: "Un Boston gagne", values: { off: "Jamais", taken: "S’il est fait", bid: "S’il est annoncé" } },
    misdeal: { label: "Redonne", values: { off: "Jamais", no_spades: "Sans pique", no_spades_or_faces: "Sans pique ou figure" } },
  },
};
