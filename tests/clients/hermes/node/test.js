// As much of node:test as the library's tests use.

import FakeTimers from "@sinonjs/fake-timers";

const tests = [];

export function test(name, ...rest) {
  const [body, { skip } = {}] = rest.reverse();
  if (!skip) tests.push({ name, body });
}

/** A test that never ends leaves the last line unprinted. */
export async function runTests() {
  let failed = 0;
  for (const { name, body } of tests) {
    const undoings = [];
    try {
      await body({ mock: mocks(undoings) });
    } catch (error) {
      failed++;
      console.log(`${name}\n${error.stack}`);
    }
    for (const undo of undoings) undo();
  }
  console.log(`${tests.length - failed} passed, ${failed} failed`);
}

function mocks(undoings) {
  let clock;
  return {
    method(owner, name, replacement) {
      const original = owner[name];
      owner[name] = replacement;
      undoings.push(() => (owner[name] = original));
    },
    timers: {
      enable() {
        clock = FakeTimers.install({ toFake: ["setTimeout", "clearTimeout", "Date"] });
        undoings.push(() => clock.uninstall());
      },
      tick: (ms) => clock.tick(ms),
    },
  };
}
