import { isProblem } from "./answers.js";

/** Why a call failed. It has the fields of the service's problem document, if it was the service that spoke. */
export class Problem extends Error {
  name = "Problem";

  constructor(fields, options) {
    super(
      fields.detail ?? (fields.status ? `HTTP ${fields.status}` : "The service did not answer."),
      options,
    );
    Object.assign(this, fields);
  }
}

export const noAnswer = (cause) => new Problem({ status: 0 }, { cause });

/** A proxy may answer in the service's place. Then only its status and `Retry-After` are kept. */
export async function problemIn(response) {
  const body = await response.json().catch(() => undefined);
  const retry_after = Number(response.headers.get("Retry-After")) || undefined;
  return new Problem({ ...(isProblem(body) && body), status: response.status, retry_after });
}

/** Only the service itself can refuse a call for good. */
export const isWorthRetrying = ({ status, code }) => !code || status === 429 || status >= 500;
