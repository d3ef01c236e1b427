import { parseArgs } from 'node:util';
import { DEFAULT_DATA } from '../support/data.ts';

export const { values: options } = parseArgs({
  options: {
    data: { type: 'string', default: DEFAULT_DATA },
    split: { type: 'string', default: 'dev' },
    analyzer: { type: 'string' },
    // With the packages of bench/peers/requirements.txt.
    python: { type: 'string', default: 'python3' },
  },
});
