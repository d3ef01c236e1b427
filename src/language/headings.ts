import { readLabels } from './model-files.ts';
import type { Passage } from './tagger.ts';

const HEADINGS = readLabels('headings');
const alternatives = (names: string[]) =>
  names
    .sort((a, b) => b.length - a.length)
    .join('|')
    .replaceAll("'", "['’]");
const CLOSING = [...HEADINGS.keys()].filter((name) => HEADINGS.get(name) === 'closing');

const HEADING = new RegExp(
  `^((?:the )?)(${alternatives([...HEADINGS.keys()])})[ *_]{0,3}(:[-*]{0,2}|[-–—=]{1,3}(?=\\s|$)|$)`,
  'i',
);
const CLOSING_WORDS = new RegExp(`^(?:${alternatives(CLOSING)})\\b`, 'i');

export interface Heading {
  side: Passage['side'];
  length: number;
}

/** The heading that a sentence opens with. "Good" alone or before a dash is an opinion, and "Good:" a heading. */
export function headingOf(sentence: string): Heading | undefined {
  const match = HEADING.exec(sentence);
  if (!match) return CLOSING_WORDS.test(sentence) ? { side: undefined, length: 0 } : undefined;
  const [whole, article, words, mark] = match;
  const name = words.toLowerCase().replaceAll('’', "'");
  const side = HEADINGS.get(name);
  if (side !== 'pros' && side !== 'cons') return { side: undefined, length: 0 };
  const isPlain = article === '' && !name.endsWith('s') && !name.startsWith('what');
  return isPlain && !mark.startsWith(':') ? undefined : { side, length: whole.length };
}
