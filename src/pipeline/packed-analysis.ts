/**
 * Analyses on their way back from a worker. Without the fields' names, several tasks' answers fit in a
 * pipe's buffer, so a worker need not wait for a busy parent to read them.
 */
import { type Analysis, type Finding, type Mention, textOf } from '../messages/opinions.ts';
import type { Review } from '../messages/review.ts';

const packSpan = ({ field, from, to, language }: Analysis['sentences'][number]) =>
  language ? ([field, from, to, language] as const) : ([field, from, to] as const);

/** The rare fields keep their names. */
const packFinding = ({
  aspect = '',
  term: _,
  kind,
  field,
  from,
  to,
  polarity,
  confidence,
  sentence,
  ...rare
}: Finding & Partial<Mention>) =>
  [aspect, kind, field, from, to, polarity, confidence, sentence, rare] as const;

const packAnalysis = ({ sentences, mentions, unnamed = [], ...rest }: Analysis) =>
  [rest, sentences.map(packSpan), mentions.map(packFinding), unnamed.map(packFinding)] as const;

export function pack(analyses: readonly Analysis[]): string {
  return JSON.stringify(analyses.map(packAnalysis));
}

export function unpack(json: string, reviews: readonly Review[]): Analysis[] {
  const packed: ReturnType<typeof packAnalysis>[] = JSON.parse(json);
  return packed.map(([rest, spans, mentions, unnamed], index) => {
    const unpackMention = ([aspect, kind, field, from, to, polarity, confidence, sentence, rare]: ReturnType<
      typeof packFinding
    >): Mention => {
      const term = textOf(reviews[index], { field, from, to });
      return { aspect, term, kind, field, from, to, polarity, confidence, sentence, ...rare };
    };
    return Object.assign(rest, {
      sentences: spans.map(([field, from, to, language]) =>
        language ? { field, from, to, language } : { field, from, to },
      ),
      mentions: mentions.map(unpackMention),
      unnamed:
        unnamed.length > 0
          ? unnamed.map(unpackMention).map(({ aspect: _, ...finding }) => finding)
          : undefined,
    });
  });
}
