import { hasAnyNil, hasBlindNil } from "../rules.js";

const yesOrNo = { true: "Oui", false: "Non" };

export default {
  preset: "Règles",
  variant: "Partenaire",
  variants: { solo: "En solo, à 4", three_player: "En solo, à 3" },
  quoted: (label) => `« ${label} »`,
  wholeNumber: (low, high) => `Saisissez un nombre entier de ${low} à ${high}.`,
  losingScore: "Saisissez un nombre entier de -2000 à -50, ou laissez vide.",
  houseRuleCount: (count) => `(${count} ${count > 1 ? "règles" : "règle"} maison)`,
  presets: {
    standard: "Standard",
    custom: "Sur mesure",
    traditional: "Traditionnel",
    jokers: "Jokers",
    whiz: "Whiz",
    mirror: "Miroir",
    suicide: "Suicide",
    street: "Street",
  },
  classic: "Le jeu classique, avec nuls et sacs.",
  highlights: (rules) => [
    {
      whiz: "Annoncez votre nombre de piques, ou nul.",
      mirror: "Annoncez exactement votre nombre de piques.",
      suicide: "Dans chaque équipe, l’un des deux doit annoncer nul.",
    }[rules.bidding],
    {
      jokers: "Deux jokers sont les plus gros piques.",
      jokers_deuces: "Les jokers et les deux sont les plus gros piques.",
      joker_joker_deuce: "Jokers et 2 de pique.",
    }[rules.deck],
    !hasAnyNil(rules) && "Pas de nul.",
    hasBlindNil(rules) && "Nul à l’aveugle.",
    rules.blind_bid !== "off" && "Contrats à l’aveugle.",
    rules.sets_to_lose > 0 && (rules.sets_to_lose > 1 ? `${rules.sets_to_lose} chutes font perdre.` : "Une chute fait perdre."),
    rules.first_seat === "rotating" && "L’entame tourne.",
  ],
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
    nil_allowed: { label: "Annonce de 0 permise", values: yesOrNo },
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
