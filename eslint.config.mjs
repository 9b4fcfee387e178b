import js from "@eslint/js";
import { defineConfig, globalIgnores, includeIgnoreFile } from "eslint/config";
import globals from "globals";

// These are older than the linter. The list only ever gets shorter.
const unlinted = [
  "bench/moves/peers/boardgameio/{load,server}.js",
  "examples/verify-deals.mjs",
  "service/spades/browser/{game,main,memory,storage}.js",
  "service/spades/browser/screens/{fair-deal,house-rules,how-to-play,join,lobby,menu,replay,result,score-sheet,set-up,table,welcome}.js",
  "service/spades/browser/table/{commentary,felt,frames,hand,pace,playback,players,prompts,seats}.js",
  "service/spades/browser/ui/{cards,controls,countdown,dialog,dom,notices}.js",
  "service/spades/browser/words/{en-rules,en,fr-rules,fr,words}.js",
];

const inBrowser = ["service/spades/browser/**", "tests/browser/**"];
const anywhere = ["clients/javascript/src/**"];

export default defineConfig(
  includeIgnoreFile(`${import.meta.dirname}/.gitignore`),
  globalIgnores(unlinted),
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: inBrowser, languageOptions: { globals: globals.browser } },
  { files: anywhere, languageOptions: { globals: globals["shared-node-browser"] } },
  { ignores: [...inBrowser, ...anywhere], languageOptions: { globals: globals.node } },
);
