import { MessageSquareDashed } from 'lucide-react';
import type { Ranking } from '../../messages/ranking.ts';
import { sliceOf, useAddress } from '../address.ts';
import { report } from '../data/report.ts';
import { useRead } from '../data/use-read.ts';
import { counted, days, describeSlice } from '../format.ts';
import { Loaded } from './loaded.tsx';
import { Notice } from './notice.tsx';
import { Pager, usePaging } from './pager.tsx';
import { Panel } from './panel.tsx';
import { Quotes } from './quote.tsx';
import { Chosen } from './slice-fields.tsx';
import { useChoice } from './use-choice.tsx';

const PAGE = 15;

const POLARITIES = { all: 'All', negative: 'Complaints', positive: 'Praise', neutral: 'Neutral' };

/** The quotations behind an aspect's counts: one for each review counted. */
export function Mentions({ ranking, aspect }: { ranking: Ranking; aspect: string }) {
  const { params, go } = useAddress();
  const [wanted, control] = useChoice('polarity', POLARITIES, 'all');
  const polarity = wanted === 'all' ? undefined : wanted;
  const chosen = params.start ? { from: params.start, to: params.end } : undefined;
  const slice = describeSlice(params) ? sliceOf(params) : { from: ranking.window?.from };
  const read = useRead('mentions', {
    productId: ranking.productId,
    aspect,
    polarity,
    ...slice,
    ...chosen,
    ...usePaging(PAGE),
  });
  const page = read.data;
  const actions = (
    <>
      {chosen && (
        <Chosen
          label={days(chosen.from, chosen.to)}
          onRemove={() => go({ start: undefined, end: undefined, page: undefined })}
        />
      )}
      {control}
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
            <Quotes quotations={page.items} ranking={ranking} />
            {!report && <Pager page={page} limit={PAGE} />}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
