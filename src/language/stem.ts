import { createRequire } from 'node:module';

// A deep import, because the whole of `natural` takes 300 ms to load.
export const porter: { stem(word: string): string } = createRequire(import.meta.url)(
  'natural/lib/natural/stemmers/porter_stemmer.js',
);
