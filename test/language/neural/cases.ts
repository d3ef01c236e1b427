import { readFileSync } from 'node:fs';

export interface Case {
  kind: string;
  text: string;
  expectations: string[];
}

interface Judged {
  term: string;
  aspect: string;
  polarity: string;
}

export const FRESH_CASES: Case[] = readFileSync(new URL('cases.txt', import.meta.url), 'utf8')
  .split(/\r?\n/)
  .filter((line) => line !== '' && !line.startsWith('#'))
  .map((line) => {
    const [kind, text, expectations] = line.split(' | ');
    const filler = 'The parcel reached us on a Thursday and we opened it the next morning. '.repeat(80);
    return {
      kind,
      text: text.replaceAll('\\n', '\n').replace('{filler}', filler),
      expectations: expectations.split(', '),
    };
  });

export function passes({ expectations }: Case, mentions: readonly Judged[]): boolean {
  return expectations.every((expectation) => {
    const about = expectation.replace(/ !?[+-]$/, '');
    const wanted = expectation.endsWith('+') ? 'positive' : 'negative';
    const found = mentions.some(
      ({ term, aspect, polarity }) =>
        polarity === wanted && `${term} ${aspect}`.toLowerCase().includes(about),
    );
    return found !== expectation.includes('!');
  });
}
