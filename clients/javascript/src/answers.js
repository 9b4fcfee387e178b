// How to know each of the service's answers. A captive portal can answer any call with a 200, and JSON too.

const hasList = (name) => (answer) => Array.isArray(answer?.[name]);
const hasText = (name) => (answer) => typeof answer?.[name] === "string";
const isVersioned = (answer) => Number.isInteger(answer?.version);

export const isEmpty = (answer) => answer === undefined;
export const isTable = (answer) => isVersioned(answer) && Array.isArray(answer.seats);
export const isView = (answer) => isVersioned(answer) && Array.isArray(answer.hand);
export const isEventPage = (answer) => isVersioned(answer) && Array.isArray(answer.events);
export const isSeating = (answer) => isTable(answer?.game);
export const isReview = (answer) => ["pending", "ready"].includes(answer?.status);
export const isToken = hasText("token");
export const isHint = hasText("reason");
export const isGamePage = hasList("games");
export const isPresetList = hasList("presets");
export const isPresence = hasList("seats");
export const hasHands = hasList("hands");
export const isProblem = (answer) => answer?.type === `urn:spades:problem:${answer?.code}`;
