import { Group, Highlight, Text, UnstyledButton } from '@mantine/core';
import { type CSSProperties, Fragment, type ReactNode, useState } from 'react';
import type { MentionQuotation } from '../../messages/api.ts';
import type { Quotation } from '../../messages/opinions.ts';
import type { Ranking } from '../../messages/ranking.ts';
import { blankTags, closeUp, withoutTags } from '../../messages/tags.ts';
import { addressOf, useAddress } from '../address.ts';
import { report } from '../data/report.ts';
import { useRead } from '../data/use-read.ts';
import { factsOf, TONES, type Tone } from '../format.ts';
import { DeleteReview } from './delete-review.tsx';
import { Loaded } from './loaded.tsx';
import { Panel } from './panel.tsx';
import { WholeReview } from './whole-review.tsx';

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
          key={`${each.source} ${each.reviewId} ${each.field} ${each.from} ${each.polarity}`}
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
  const { text, term, polarity, opposite, source, reviewId, language } = quotation;
  const [opened, setOpened] = useState(false);
  // An answer is not read again by itself, so its quotation must go at once.
  const [deleted, setDeleted] = useState(false);
  const { filter } = useAddress();
  if (deleted) return null;
  const tone = options.tone ?? TONES[polarity];
  const aspects = term ? [] : ranking.aspects.filter(({ id }) => quotation.aspects.includes(id));
  // The praise of a mixed review comes first.
  const isMixed = opposite && polarity === 'neutral';
  return (
    <figure className="quote" style={{ '--tone': tone.fill } as CSSProperties}>
      {term ? (
        <Marked quotation={{ ...quotation, term }} tone={isMixed ? TONES.positive : tone} />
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
          {withoutTags(text)}
        </Highlight>
      )}
      {opposite && (opposite.field !== quotation.field || opposite.from !== quotation.from) && (
        <Marked quotation={opposite} tone={TONES[opposite.polarity]} />
      )}
      <Group component="figcaption" justify="space-between" gap="xs" wrap="nowrap" mt={2}>
        <Text size="xs" c="dimmed">
          <Text span inherit c={tone.text} fw={500}>
            {isMixed ? 'Mixed' : tone.label}
          </Text>
          {factsOf(quotation).map((fact) => (
            <Fragment key={fact}>
              {' · '}
              <span className="fact">{fact}</span>
            </Fragment>
          ))}
          {aspects.map(({ id }) => (
            <Fragment key={id}>
              {' · '}
              <a
                className="link"
                href={addressOf('aspect', { product: ranking.productId, aspect: id, ...filter })}
              >
                {id}
              </a>
            </Fragment>
          ))}
          {report ? (
            term && ` · review ${reviewId}`
          ) : (
            <>
              {' · '}
              <UnstyledButton
                className="link"
                fz="xs"
                c="var(--mantine-color-anchor)"
                aria-expanded={opened}
                onClick={() => setOpened(!opened)}
              >
                Whole review
              </UnstyledButton>
            </>
          )}
        </Text>
        <Group gap={4} wrap="nowrap" flex="none">
          {options.actionOf?.(quotation)}
          <DeleteReview id={reviewId} source={source} words={text} onDeleted={() => setDeleted(true)} />
        </Group>
      </Group>
      {opened && <QuotedReview productId={ranking.productId} id={reviewId} source={source} />}
    </figure>
  );
}

function Marked({ quotation, tone }: { quotation: Quotation & Pick<MentionQuotation, 'term'>; tone: Tone }) {
  const { text, term, from, language } = quotation;
  const blanked = blankTags(text);
  return (
    <blockquote dir="auto" lang={language} style={{ '--tone': tone.fill } as CSSProperties}>
      {closeUp(blanked.slice(0, term.from - from))}
      <mark>{closeUp(blanked.slice(term.from - from, term.to - from))}</mark>
      {closeUp(blanked.slice(term.to - from))}
    </blockquote>
  );
}

function QuotedReview(request: { productId: string; id: string; source?: string }) {
  return (
    <Loaded read={useRead('review', request)} height={60}>
      {(review) => <WholeReview review={review} />}
    </Loaded>
  );
}

export function Typical(props: QuoteOptions<Quotation> & { quotations: Quotation[] }) {
  return (
    props.quotations.length > 0 && (
      <Panel title="Most typical" about="The sentences that stand best for the rest">
        <Quotes {...props} />
      </Panel>
    )
  );
}
