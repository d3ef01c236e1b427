import { Group, Highlight, Text } from '@mantine/core';
import { type CSSProperties, Fragment, type ReactNode } from 'react';
import type { MentionQuotation } from '../../messages/api.ts';
import { languageName } from '../../messages/languages.ts';
import type { Quotation } from '../../messages/opinions.ts';
import type { Ranking } from '../../messages/ranking.ts';
import { addressOf } from '../address.ts';
import { day, number, TONES, type Tone } from '../format.ts';

type AnyQuotation = Quotation & Partial<MentionQuotation>;

export interface QuoteOptions<Quoted> {
  ranking: Ranking;
  /** Stands in for each quotation's polarity. */
  tone?: Tone;
  /** A control to put beside a quotation's facts. */
  actionOf?(quotation: Quoted): ReactNode;
}

export function Quotes<Quoted extends AnyQuotation>({
  quotations,
  ...options
}: QuoteOptions<Quoted> & { quotations: Quoted[] }) {
  return (
    <div>
      {quotations.map((each) => (
        <Quote
          key={`${each.reviewId} ${each.field} ${each.from} ${each.polarity}`}
          quotation={each}
          {...options}
        />
      ))}
    </div>
  );
}

function Quote<Quoted extends AnyQuotation>({
  quotation,
  ranking,
  ...options
}: QuoteOptions<Quoted> & { quotation: Quoted }) {
  const { text, term, polarity, rating, ratingScale, createdAt, source, reviewId, language } = quotation;
  const tone = options.tone ?? TONES[polarity];
  const aspects = term ? [] : ranking.aspects.filter(({ id }) => quotation.aspects.includes(id));
  const facts = [
    rating !== undefined && `${number(rating)} of ${ratingScale?.max} ★`,
    createdAt && day(createdAt),
    source,
    language && language !== 'en' && languageName(language),
    term && `review ${reviewId}`,
  ].filter(Boolean);
  return (
    <figure className="quote" style={{ '--tone': tone.fill } as CSSProperties}>
      {term ? (
        <blockquote dir="auto" lang={language}>
          {text.slice(0, term.from - quotation.from)}
          <mark>{text.slice(term.from - quotation.from, term.to - quotation.from)}</mark>
          {text.slice(term.to - quotation.from)}
        </blockquote>
      ) : (
        <Highlight
          component="blockquote"
          dir="auto"
          lang={language}
          title={`Review ${reviewId}`}
          className="mixed"
          wholeWord
          highlight={aspects.flatMap(({ id, terms }) => [id, ...terms])}
        >
          {text}
        </Highlight>
      )}
      <Group component="figcaption" justify="space-between" gap="xs" wrap="nowrap" mt={2}>
        <Text size="xs" c="dimmed" truncate>
          <Text span inherit c={tone.text} fw={500}>
            {tone.label}
          </Text>
          {facts.map((fact) => ` · ${fact}`)}
          {aspects.map(({ id }) => (
            <Fragment key={id}>
              {' · '}
              <a className="link" href={addressOf('aspect', { product: ranking.productId, aspect: id })}>
                {id}
              </a>
            </Fragment>
          ))}
        </Text>
        {options.actionOf?.(quotation)}
      </Group>
    </figure>
  );
}
