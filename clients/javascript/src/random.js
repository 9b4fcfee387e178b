/** React Native has no `crypto` until an app adds one. */
export const canKeepSecrets = () => Boolean(globalThis.crypto?.getRandomValues);

/** Not crypto.randomUUID, which a page served over plain HTTP doesn't have. */
export function randomText() {
  const empty = new Uint8Array(16);
  const bytes = canKeepSecrets() ? crypto.getRandomValues(empty) : empty.map(() => 256 * Math.random());
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
