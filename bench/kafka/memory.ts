import { TEXT_FIELDS } from '../../src/messages/review.ts';
import { readReviewSet } from '../support/data.ts';
import { printTable } from '../support/table.ts';
import { options, scaled } from './inputs.ts';
import { until, usedMemory, withRig } from './rig.ts';

const SETS = ['appstore-apps', 'edmunds-cars', 'amazon-earphones'];

/** All that Redis holds, results included, after whole products of three kinds have gone through a service. */
export async function reportMemory(): Promise<void> {
  const rows = [];
  const all = { reviews: 0, text: 0, redis: 0 };
  for (const name of SETS) {
    const reviews = readReviewSet(options.data, name)
      .sort((a, b) => a.productId.localeCompare(b.productId))
      .slice(0, scaled(8000));
    const text = reviews.reduce(
      (sum, review) => sum + Buffer.byteLength(TEXT_FIELDS.map((field) => review[field] ?? '').join('')),
      0,
    );
    const redis = await withRig(async (rig) => {
      await rig.deployment.submit(reviews);
      const empty = await usedMemory(rig);
      const workers = [rig.deployment.start('analyzer'), rig.deployment.start('ranker')];
      await until(rig, 'published', reviews.length);
      await Promise.all(workers.map((worker) => worker.stop('SIGTERM')));
      return (await usedMemory(rig)) - empty;
    });
    rows.push({ name, reviews: reviews.length, text, redis });
    all.reviews += reviews.length;
    all.text += text;
    all.redis += redis;
  }
  printTable(
    ['Bytes a review', 'Text', 'Redis', 'Ratio'],
    [...rows, { name: 'All three', ...all }].map(({ name, reviews, text, redis }) => [
      name,
      Math.round(text / reviews),
      Math.round(redis / reviews),
      `${(redis / text).toFixed(1)}x`,
    ]),
  );
}
