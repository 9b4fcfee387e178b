// Hermes reads no files, so the one that a test needs is in the bundle.

import transcripts from "transcripts";

export const readFileSync = () => JSON.stringify(transcripts);
