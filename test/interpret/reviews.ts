import { shippedGrouper } from '../../src/interpret/grouper.ts';
import { layerOf, rulesOf } from '../../src/interpret/rules.ts';
import { groupFinding, mentionOf } from '../../src/language/grouping/grouper.ts';
import { ReviewSet } from '../../src/store/review-set.ts';

const POLARITIES = { '+': 'positive', '-': 'negative' };
const KINDS = { '': 'aspect', '!': 'general', '~': 'implicit' };
let serial = 0;

/**
 * A review as the analyzer would store it, had its tagger found the marked terms: "The [-lid] broke" is a
 * complaint, "[+!Brio]" is about the whole product, and "[-~price]" is implied. A bar divides sentences.
 */
export function annotated(marked, fields = {}) {
  const findings = [];
  const sentences = [];
  let text = '';
  for (const [sentence, source] of marked.split('|').entries()) {
    const start = text.length;
    for (const [at, part] of source.split(/[[\]]/).entries()) {
      const [, sign, mark, term] = at % 2 === 1 ? /^([+-])([!~]?)(.*)/.exec(part) : [];
      const from = text.length;
      text += term ?? part;
      if (term === undefined) continue;
      findings.push({
        term,
        kind: KINDS[mark],
        field: 'text',
        from,
        to: text.length,
        polarity: POLARITIES[sign],
        confidence: 0.9,
        sentence,
      });
    }
    sentences.push({ field: 'text', from: start, to: text.length });
  }
  const review = {
    type: 'opinions',
    productId: 'p',
    id: `r${++serial}`,
    text,
    verdict: 'neutral',
    analyzer: 'test',
    sentences,
    ...fields,
  };
  const group = shippedGrouper().forReview(review);
  const grouped = findings.map((finding) =>
    groupFinding(group, finding, !review.productName && /^\p{Lu}/u.test(finding.term)),
  );
  return {
    ...review,
    mentions: findings.flatMap((finding, at) => (grouped[at] ? mentionOf(finding, grouped[at]) : [])),
    unnamed: findings.filter((_, at) => !grouped[at]),
  };
}

export const times = (count, marked, fields) =>
  Array.from({ length: count }, () => annotated(marked, fields));

export const rulesFrom = (...taxonomies) => rulesOf(taxonomies.map(layerOf));

export function rowsOf(reviews, ...taxonomies) {
  const set = new ReviewSet();
  set.interpreter.rules = rulesFrom(...taxonomies);
  for (const review of reviews) set.put({ id: review.id, current: [review] });
  set.revise();
  return [...set.values()];
}

/** The first review's stances, as in `-lid +price`. */
export const saidIn = (reviews, ...taxonomies) =>
  rowsOf(reviews, ...taxonomies)[0]
    .stances.map(({ aspect, sign }) => `${'-=+'[sign + 1]}${aspect}`)
    .join(' ');
