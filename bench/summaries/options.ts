import { parseArgs } from 'node:util';
import { DEFAULT_DATA } from '../support/data.ts';

export const { values: options } = parseArgs({
  options: {
    data: { type: 'string', default: DEFAULT_DATA },
    split: { type: 'string', default: 'dev' },
    analyzer: { type: 'string' },
    // The large product's, in speed.ts.
    reviews: { type: 'string', default: '28000' },
    // With the packages of bench/peers/requirements.txt.
    python: { type: 'string', default: 'python3' },
  },
});
