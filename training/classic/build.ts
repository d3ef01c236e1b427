// Builds models/classic/model.json. Usage: npx tsx training/classic/build.ts [--data DIR]
import { ClassicLearner } from '../../src/language/classic/learner.ts';
import { shippedPath } from '../../src/language/model-files.ts';
import { splitReview } from '../../src/language/sentences.ts';
import { writeModel } from '../../src/language/trained-model.ts';
import { withRatedSides } from '../../src/language/trainer.ts';
import { readRecords, reviewSets } from './data.ts';

const REVIEWS_PER_SET = 3000;

const learner = new ClassicLearner();
for (const { text, kind } of readRecords<{ text: string; kind: string }>('aspects/pros-cons/all.jsonl.gz')) {
  for (const sentence of splitReview({ [kind === 'pro' ? 'pros' : 'cons']: text })) learner.add(sentence);
}
for (const [, reviews] of reviewSets(REVIEWS_PER_SET)) {
  for (const review of reviews)
    for (const sentence of withRatedSides(review, splitReview(review))) learner.add(sentence);
}
await writeModel(shippedPath('classic'), { classic: learner.fit(), groups: [] });
console.log(learner.sentences);
