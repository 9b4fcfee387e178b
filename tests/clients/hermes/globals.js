// What React Native adds to Hermes, from the same packages. It has no streams and no TextDecoder.

import { AbortController } from "abort-controller/dist/abort-controller";
import { Response } from "whatwg-fetch";

const log = (...words) => globalThis.print(...words);
Object.assign(globalThis, { AbortController, Response, console: { log, warn: log, assert() {} }, process: { env: {} } });

// The tests use it. React Native's Hermes has it, but npm's is older.
Object.defineProperty(Array.prototype, "at", {
  value(index) {
    return this[index < 0 ? this.length + index : index];
  },
});

// An app adds this itself, as docs/clients.md says. The tests replace Math.random.
const { random } = Math;
globalThis.crypto = { getRandomValues: (bytes) => bytes.map(() => 256 * random()) };
