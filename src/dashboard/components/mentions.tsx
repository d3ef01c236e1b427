import type { UseQueryResult } from '@tanstack/react-query';
import { MessageSquareDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MentionQuotation, Page } from '../../messages/api.ts';
import type { ReviewFilter } from '../../messages/found-review.ts';
import type { Ranking } from '../../messages/ranking.ts';
import { useAddress } from '../address.ts';
import { CorrectButton } from '../aspects/correct-button.tsx';
import { report } from '../data/report.ts';
import { useRead } from '../data/use-read.ts';
import { counted, days } from '../format.ts';
import { Chosen } from './chosen.tsx';
import { Loaded } from './loaded.tsx';
import { Notice } from './notice.tsx';
import { Pager, usePaging } from './pager.tsx';
import { Panel } from './panel.tsx';
import { type QuoteOptions, Quotes } from './quote.tsx';
import { ReviewsCsvButton } from './reviews-csv-button.tsx';
import { useChoice } from './use-choice.tsx';

const PAGE = 15;

const POLARITIES = { all: 'All', negative: 'Complaints', positive: 'Praise', neutral: 'Neutral' };

/** The quotations behind an aspect's counts: one for each review counted. */
export function Mentions({ ranking, aspect }: { ranking: Ranking; aspect: string }) {
  const [wanted, control] = useChoice('polarity', POLARITIES, 'all');
  const polarity = wanted === 'all' ? undefined : wanted;
  const read = useRead('mentions', {
    productId: ranking.productId,
    aspect,
    polarity,
    ...useQuotationRequest(),
  });
  return (
    <QuotationPages
      read={read}
      about={{ aspect, polarity }}
      ranking={ranking}
      controls={control}
      actionOf={(quotation) => <CorrectButton ranking={ranking} aspect={aspect} quotation={quotation} />}
    />
  );
}

/** "2026-03" ends after "2026-03-08", which a comparison of the bare texts would not say. */
const endsBefore = (a: string, b: string) => `${a}~` < `${b}~`;

/** The filter, narrowed to the days that were chosen in a chart. */
function useChosenSlice() {
  const { params, filter } = useAddress();
  const { start, end } = params;
  return {
    ...filter,
    ...(start && start > (filter.from ?? '') && { from: start }),
    ...(end && endsBefore(end, filter.to ?? '') && { to: end }),
  };
}

export const useQuotationRequest = () => ({ ...useChosenSlice(), ...usePaging(PAGE) });

interface QuotationPagesProps extends QuoteOptions<MentionQuotation> {
  read: UseQueryResult<Page<MentionQuotation>>;
  /** What the quotations are counted under. */
  about: ReviewFilter;
  controls?: ReactNode;
}

export function QuotationPages({ read, about, controls, ...options }: QuotationPagesProps) {
  const { params, go } = useAddress();
  const page = read.data;
  const actions = (
    <>
      {params.start && (
        <Chosen
          label={days(params.start, params.end)}
          onRemove={() => go({ start: undefined, end: undefined, page: undefined })}
        />
      )}
      {controls}
      <ReviewsCsvButton productId={options.ranking.productId} {...about} {...useChosenSlice()} />
    </>
  );
  const order =
    report && page && page.items.length < page.total
      ? `; this report holds ${page.items.length}`
      : ', newest first';
  return (
    <Panel
      title="What people say"
      about={page && `${counted(page.total, 'review')}${order}`}
      actions={actions}
    >
      <Loaded read={read} height={320}>
        {(page) => (
          <>
            {page.total === 0 && <Notice icon={MessageSquareDashed} title="No review says this" />}
            <Quotes quotations={page.items} {...options} />
            {!report && <Pager page={page} limit={PAGE} />}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
