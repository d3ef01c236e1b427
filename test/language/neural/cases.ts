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

const FILLER = 'The parcel reached us on a Thursday and we opened it the next morning. '.repeat(80);

function readCases(name: string): Case[] {
  return readFileSync(new URL(name, import.meta.url), 'utf8')
    .split(/\r?\n/)
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => {
      const [kind, text, expectations] = line.split(' | ');
      return {
        kind,
        text: text.replaceAll('\\n', '\n').replace('{filler}', FILLER),
        expectations: expectations.split(', '),
      };
    });
}

/** Known to whoever wrote the training templates, so they guard against regressions and measure nothing. */
export const KNOWN_CASES = readCases('cases.txt');
export const HELD_OUT_CASES = readCases('held-out.txt');
export const MISLEADING_CASES = readCases('misleading.txt');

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
