import { workerData } from 'piscina';
import { loadAnalyzer } from '../language/analyzer.ts';
import type { Review } from '../messages/review.ts';

const loading = loadAnalyzer(workerData);

export default loading.then((analyzer) => (reviews: Review[]) => analyzer.analyze(reviews));
