import type { UseQueryResult } from '@tanstack/react-query';
import { MessageSquareDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MentionQuotation, Page } from '../../messages/api.ts';
import type { Ranking } from '../../messages/ranking.ts';
import { type Params, sliceOf, useAddress } from '../address.ts';
import { report } from '../data/report.ts';
import { useRead } from '../data/use-read.ts';
import { counted, days, describeSlice } from '../format.ts';
import { Loaded } from './loaded.tsx';
import { Notice } from './notice.tsx';
import { Pager, usePaging } from './pager.tsx';
import { Panel } from './panel.tsx';
import { type QuoteOptions, Quotes } from './quote.tsx';
import { Chosen } from './slice-fields.tsx';
import { useChoice } from './use-choice.tsx';

const PAGE = 15;

const POLARITIES = { all: 'All', negative: 'Complaints', positive: 'Praise', neutral: 'Neutral' };

/** The quotations behind an aspect's counts: one for each review counted. */
export function Mentions({ ranking, aspect }: { ranking: Ranking; aspect: string }) {
  const { params } = useAddress();
  const [wanted, control] = useChoice('polarity', POLARITIES, 'all');
  const polarity = wanted === 'all' ? undefined : wanted;
  const request = useQuotationRequest(
    describeSlice(params) ? sliceOf(params) : { from: ranking.window?.from },
  );
  const read = useRead('mentions', { productId: ranking.productId, aspect, polarity, ...request });
  return <QuotationPages read={read} ranking={ranking} controls={control} />;
}

/** The page and the period that the address asks for, within a slice. */
export function useQuotationRequest(slice: Params) {
  const { start, end } = useAddress().params;
  return { ...slice, ...(start && { from: start, to: end }), ...usePaging(PAGE) };
}

interface QuotationPagesProps extends QuoteOptions<MentionQuotation> {
  read: UseQueryResult<Page<MentionQuotation>>;
  controls?: ReactNode;
}

export function QuotationPages({ read, controls, ...options }: QuotationPagesProps) {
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
