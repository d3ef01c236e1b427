/**
 * Analyses on their way back from a worker. Without the fields' names, several tasks' answers fit in a
 * pipe's buffer, so a worker need not wait for a busy parent to read them.
 */
import { type Analysis, type Mention, textOf } from '../messages/opinions.ts';
import type { Review } from '../messages/review.ts';

const packSpan = ({ field, from, to, language }: Analysis['sentences'][number]) =>
  language ? ([field, from, to, language] as const) : ([field, from, to] as const);

const packMention = ({ aspect, kind, field, from, to, polarity, confidence, sentence, proper }: Mention) =>
  [aspect, kind, field, from, to, polarity, confidence, sentence, proper ? 1 : 0] as const;

const packAnalysis = ({ verdict, language = '', sentences, mentions, foreign, clauses = '' }: Analysis) =>
  [verdict, language, sentences.map(packSpan), mentions.map(packMention), foreign ? 1 : 0, clauses] as const;

export function pack(analyses: readonly Analysis[]): string {
  return JSON.stringify(analyses.map(packAnalysis));
}

export function unpack(json: string, reviews: readonly Review[]): Analysis[] {
  const packed: ReturnType<typeof packAnalysis>[] = JSON.parse(json);
  return packed.map(([verdict, code, spans, packedMentions, foreign, clauses], index) => {
    const language = code || undefined;
    const sentences = spans.map(([field, from, to, own]) =>
      own ? { field, from, to, language: own } : { field, from, to },
    );
    const mentions = packedMentions.map((mention) => unpackMention(mention, reviews[index]));
    return foreign
      ? { verdict, language, foreign: true, sentences, mentions }
      : { verdict, language, sentences, mentions, clauses };
  });
}

function unpackMention(packed: ReturnType<typeof packMention>, review: Review): Mention {
  const [aspect, kind, field, from, to, polarity, confidence, sentence, proper] = packed;
  const term = textOf(review, { field, from, to });
  const mention: Mention = { aspect, term, kind, field, from, to, polarity, confidence, sentence };
  if (proper) mention.proper = true;
  return mention;
}
