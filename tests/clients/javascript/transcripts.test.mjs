// Feeds the library what brief sockets were sent. test_brief_views.py records that, with the service's own views.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { FakeService } from "./fake-service.mjs";

for (const { name, transcript } of JSON.parse(readFileSync(process.env.TRANSCRIPTS, "utf8"))) {
  test(`each view is the service's: ${name}`, async (t) => {
    const service = new FakeService(t);
    const told = await service.follow();
    service.sockets[0].onopen();
    for (const { sent, view } of transcript) {
      service.sockets[0].say(sent);
      await service.pass();
      const [update, ...more] = told.updates.splice(0);
      assert.deepEqual([update.view, more], [view, []]);
      // What an app does to one view must not reach the next.
      update.view.played_cards.length = 0;
    }
  });
}
