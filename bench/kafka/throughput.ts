import { join } from 'node:path';
import { scratchFolder, writeLines } from '../support/data.ts';
import { ASPECTRANK, timed } from '../support/process.ts';
import { printTable } from '../support/table.ts';
import { mixed, sampleOf, scaled } from './inputs.ts';
import { quixSeconds, sendOpinions, taggedSample, until, usageOfWorker, withRig } from './rig.ts';

const HEADER = ['Per CPU second', 'Ours', 'Other', 'Ratio'];

function row(name: string, ours: number, other: number): (string | number)[] {
  return [name, Math.round(ours), Math.round(other), `${(ours / other).toFixed(2)}x`];
}

/** A backlog of opinions, through the ranker and through a job that only counts. Start-up is left out of both. */
export async function reportRanker(): Promise<void> {
  const count = scaled(100_000);
  const tagged = await taggedSample(scaled(5000));
  const opinionsAt = (index: number) => ({ ...mixed(tagged, index), id: `r${index}` });

  await withRig(async (rig) => {
    const peerTopic = rig.deployment.connections.topics.name('reviews');
    await sendOpinions(rig, count, opinionsAt, peerTopic);
    const peer = count / (await quixSeconds('counts', peerTopic, count));

    await sendOpinions(rig, count, opinionsAt);
    const ranker = rig.deployment.start('ranker');
    await ranker.logged('Started');
    const before = usageOfWorker(ranker).cpuSeconds;
    const rateAt = async (stage: 'applied' | 'published') => {
      await until(rig, stage, count);
      return count / (usageOfWorker(ranker).cpuSeconds - before);
    };
    printTable(HEADER, [
      row(
        'Opinions taken in by the ranker, against Quix Streams counting aspects',
        await rateAt('applied'),
        peer,
      ),
      row('The same, until every ranking, summary and trend is published', await rateAt('published'), peer),
    ]);
  });
}

/** A backlog of reviews, until all is published. Our start-up counts, and the peer's does not. */
export async function reportService(): Promise<void> {
  const sample = sampleOf(scaled(20_000));
  const reviews = sample.map((_, index) => mixed(sample, index));
  const file = writeLines(join(scratchFolder(), 'reviews.jsonl'), reviews);
  const finite =
    reviews.length / (await timed([...ASPECTRANK, 'analyze', file, '--json', '--threads', '1'])).cpuSeconds;

  const ours = await withRig(async (rig) => {
    await rig.deployment.submit(reviews);
    const workers = [rig.deployment.start('analyzer', '--threads', '1'), rig.deployment.start('ranker')];
    await until(rig, 'published', reviews.length);
    return reviews.length / workers.reduce((sum, worker) => sum + usageOfWorker(worker).cpuSeconds, 0);
  });

  const fewer = reviews.slice(0, scaled(1000));
  const peer = await withRig(async ({ deployment }) => {
    await deployment.submit(fewer);
    return (
      fewer.length /
      (await quixSeconds('service', deployment.connections.topics.name('reviews'), fewer.length))
    );
  });
  printTable(HEADER, [
    row('Reviews through Kafka and Redis, against `analyze`', ours, finite),
    row('The same, against Quix Streams with spaCy and VADER', ours, peer),
  ]);
}
