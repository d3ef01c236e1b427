import { Highlight, Text } from '@mantine/core';
import { type CSSProperties, Fragment } from 'react';
import type { MentionQuotation } from '../../messages/api.ts';
import { languageName } from '../../messages/languages.ts';
import type { Quotation } from '../../messages/opinions.ts';
import type { Ranking } from '../../messages/ranking.ts';
import { addressOf } from '../address.ts';
import { day, number, TONES } from '../format.ts';

type AnyQuotation = Quotation & Partial<MentionQuotation>;

export function Quotes({ quotations, ranking }: { quotations: AnyQuotation[]; ranking: Ranking }) {
  return (
    <div>
      {quotations.map((each) => (
        <Quote
          key={`${each.reviewId} ${each.field} ${each.from} ${each.polarity}`}
          quotation={each}
          ranking={ranking}
        />
      ))}
    </div>
  );
}

function Quote({ quotation, ranking }: { quotation: AnyQuotation; ranking: Ranking }) {
  const { text, term, polarity, rating, ratingScale, createdAt, source, reviewId, language } = quotation;
  const tone = TONES[polarity];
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
      <Text component="figcaption" size="xs" c="dimmed" mt={2} truncate>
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
    </figure>
  );
}
