export { SpadesClient } from "./client.js";
export { Problem } from "./problem.js";
