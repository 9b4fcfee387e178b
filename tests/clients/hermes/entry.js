import "./globals.js";
import "../javascript/failures.test.mjs";
import "../javascript/sharing.test.mjs";
import "../javascript/strangers.test.mjs";
import "../javascript/transcripts.test.mjs";
import { runTests } from "node:test";

runTests();
