// Makes bundle.js of the library's own tests, as React Native bundles an app.

import Metro from "metro";
import path from "node:path";

const here = (name) => path.join(import.meta.dirname, name);
const STAND_INS = {
  "node:assert/strict": here("node/assert.js"),
  "node:fs": here("node/fs.js"),
  "node:test": here("node/test.js"),
  "node:timers/promises": here("node/timers.js"),
  transcripts: here("transcripts.json"),
};

const config = await Metro.loadConfig(
  { cwd: here(".") },
  {
    projectRoot: here("."),
    watchFolders: [here("../javascript"), here("../../../clients/javascript")],
    maxWorkers: 1,
    reporter: { update() {} },
    transformer: { allowOptionalDependencies: true },
    resolver: {
      useWatchman: false,
      sourceExts: ["js", "mjs", "json"],
      nodeModulesPaths: [here("node_modules")],
      resolveRequest: (context, name, platform) =>
        STAND_INS[name] ? { type: "sourceFile", filePath: STAND_INS[name] } : context.resolveRequest(context, name, platform),
    },
  },
);
await Metro.runBuild(config, { entry: here("entry.js"), out: here("bundle.js"), minify: false, platform: "ios" });
