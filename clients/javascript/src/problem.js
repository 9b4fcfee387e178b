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

export async function problemIn(response) {
  // A proxy may answer in the service's place, with something other than JSON.
  const fields = await response.json().catch(() => ({}));
  const retry_after = Number(response.headers.get("Retry-After")) || undefined;
  return new Problem({ ...fields, status: response.status, retry_after });
}

export const isWorthRetrying = ({ status }) => [0, 408, 429].includes(status) || status >= 500;
