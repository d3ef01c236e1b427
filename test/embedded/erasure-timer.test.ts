import { expect, onTestFinished, test, vi } from 'vitest';
import { startService } from '../server/service.ts';
import { textIn } from '../support/command.ts';

const HOUR_MS = 3_600_000;

// Virtual time reaches only the global timers.
vi.mock('node:timers/promises', async (original) => ({
  ...(await original()),
  setTimeout: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
}));

test('a server that keeps running erases deleted words within a day, also those that an import deleted', async () => {
  vi.useFakeTimers({
    toFake: ['Date', 'setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'],
    shouldAdvanceTime: true,
  });
  onTestFinished(() => void vi.useRealTimers());
  const { runtime, folder } = await startService();
  const send = (...messages) =>
    runtime.submit(
      messages.map((message) => ({ submission: { type: 'review', productId: 'k', ...message } })),
    );
  const pass = async (hours) => {
    for (let hour = 0; hour < hours; hour++) {
      await new Promise((resolve) => setTimeout(resolve, 150));
      vi.advanceTimersByTime(HOUR_MS);
    }
  };
  const left = () => [...new Set(textIn(folder).match(/pangolin|narwhal|teapot/g))].sort();

  await send(
    ...['pangolin', 'narwhal', 'teapot'].map((word, n) => ({
      id: `r${n}`,
      text: `It looks like a ${word}.`,
    })),
  );
  await pass(1);
  await send({ id: 'r0', deleted: true }, { id: 'r1', deleted: true, importId: 'cleaning' });
  await pass(2);
  expect(left()).toEqual(['narwhal', 'pangolin', 'teapot']);
  await pass(5);
  await vi.waitFor(() => expect(left()).toEqual(['narwhal', 'teapot']), 10_000);
  await pass(16);
  await vi.waitFor(() => expect(left()).toEqual(['teapot']), 10_000);
});
