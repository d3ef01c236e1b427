// Trains the whole-review model: npx tsx training/verdict/build.ts [--data DIR]
import { writeFileSync } from 'node:fs';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import { trainBayes, trainSvm } from '../../src/language/classic/linear.ts';
import { shippedPath } from '../../src/language/model-files.ts';
import { VERDICT_FILE, WEIGHT_STEP } from '../../src/language/verdict.ts';
import { BUCKETS, verdictFeatures } from '../../src/language/verdict-features.ts';
import { reviewSets } from '../classic/data.ts';
import { isPositive, isTrainedOn } from './split.ts';

/** Most reviews are positive and most sets are small, so each set gives a bounded, more even sample. */
const NEGATIVES_PER_SET = 3500;
const POSITIVES_PER_NEGATIVE = 1.5;
const COST = 1;
const BATCH = 200;

function sampleOf<Item>(items: Item[], size: number): Item[] {
  const share = size / items.length;
  return items.filter((_, index) => Math.floor((index + 1) * share) > Math.floor(index * share));
}

// The model serves both analyzers, so it learns from the mentions of each in turn.
const analyzers = await Promise.all(['classic', undefined].map((analyzer) => loadAnalyzer({ analyzer })));
const names = Array.from({ length: BUCKETS }, (_, bucket) => String(bucket));
const examples = [];
for (const [set, all] of reviewSets(Infinity)) {
  const reviews = all.filter((review) => isTrainedOn(set, review));
  const negatives = sampleOf(
    reviews.filter((review) => isPositive(review) === false),
    NEGATIVES_PER_SET,
  );
  const positives = sampleOf(
    reviews.filter(isPositive),
    Math.max(negatives.length * POSITIVES_PER_NEGATIVE, 2000),
  );
  const sample = [...negatives, ...positives];
  for (let at = 0; at < sample.length; at += BATCH) {
    const batch = sample.slice(at, at + BATCH);
    const analyses = await analyzers[(at / BATCH) % analyzers.length].analyze(batch);
    for (const [index, review] of batch.entries()) {
      const features = new Map(
        verdictFeatures(review, analyses[index].mentions).map((bucket) => [names[bucket], 1]),
      );
      examples.push({ features, positive: isPositive(review) === true, count: 1 });
    }
  }
  console.log(`${set}: ${negatives.length} negative, ${positives.length} positive`);
}

// Each feature is scaled by its naive Bayes log odds (NBSVM: Wang and Manning, 2012).
const odds = trainBayes(examples);
for (const { features } of examples) {
  const norm = Math.sqrt(features.size + 1);
  for (const name of features.keys()) features.set(name, (odds.get(name) ?? 0) / norm);
}
const stored = new Int8Array(BUCKETS);
for (const [name, weight] of trainSvm(examples, COST)) {
  const steps = Math.round((weight * (odds.get(name) ?? 0)) / WEIGHT_STEP);
  stored[Number(name)] = Math.min(Math.max(steps, -127), 127);
}
writeFileSync(shippedPath(VERDICT_FILE), stored);
console.log(`${examples.length} reviews`);
