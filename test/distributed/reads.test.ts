import { expect, test } from 'vitest';
import { receiver } from '../trends/receiver.ts';
import { deploy, incidentReviews, patiently, useServers } from './support/fixtures.ts';

const servers = useServers();

test("an incident reaches a webhook once, and deleted reviews' words leave another replica's answers", async () => {
  const deployment = await deploy(servers);
  const hook = await receiver();
  deployment.start('serve', '--webhook', hook.url);
  const product = `${await deployment.start('api').url()}/v1/products/toaster`;
  const get = async (path) => (await fetch(`${product}/${path}`)).json();
  const question = 'answer?q=What+do+people+dislike+about+the+handle';

  await deployment.submit(incidentReviews());
  await patiently(async () => {
    expect(await get(question)).toMatchObject({
      reviews: 30,
      sentences: [{ text: 'The handle is terrible.' }],
    });
    expect(JSON.stringify(await get('summary'))).toMatch('handle');
    expect(hook.requests.map(({ body }) => JSON.parse(body))).toMatchObject([
      { status: 'open', aspect: 'handle' },
    ]);
  });

  const ids = Array.from({ length: 30 }, (_, n) => `broken-${n}`);
  await deployment.submit(ids.map((id) => ({ type: 'review', productId: 'toaster', id, deleted: true })));
  await patiently(async () => {
    expect((await get(question)).sentences).toEqual([]);
    expect(JSON.stringify(await get('summary'))).not.toMatch('handle');
    expect(hook.requests.map(({ body }) => JSON.parse(body).status)).toEqual(['open', 'retracted']);
  });
});
