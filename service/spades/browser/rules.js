// What the page concludes from a game's resolved rules, so that it speaks only of what can happen in that game.

export const isSolo = (rules) => rules.variant !== "partnership";
export const hasNil = (rules) => rules.nil_allowed && rules.nil_points > 0;
export const hasBlindNil = (rules) => rules.blind_nil !== "off";
export const hasAnyNil = (rules) => hasNil(rules) || hasBlindNil(rules);

// The options that matter only under some rules.
const MATTERS = {
  nil_points: hasNil,
  nil_pass: (rules) => hasNil(rules) && !isSolo(rules),
  double_nil: (rules) => hasAnyNil(rules) && !isSolo(rules),
  failed_nil_tricks: hasAnyNil,
  blind_nil_points: hasBlindNil,
  blind_nil_pass: (rules) => hasBlindNil(rules) && !isSolo(rules),
  blind_bid_min: (rules) => rules.blind_bid !== "off",
  cap_team_bid: (rules) => !isSolo(rules),
  sets_to_lose: (rules) => !isSolo(rules),
};

export const matters = (option, rules) => MATTERS[option]?.(rules) ?? true;
