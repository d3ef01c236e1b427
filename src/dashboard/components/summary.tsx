import { MessageSquareDashed } from 'lucide-react';
import type { Ranking } from '../../messages/ranking.ts';
import { useAddress } from '../address.ts';
import { useRead } from '../data/use-read.ts';
import { describeSlice } from '../format.ts';
import { Loaded } from './loaded.tsx';
import { Notice } from './notice.tsx';
import { Panel } from './panel.tsx';
import { Quotes } from './quote.tsx';

export function Summary({ ranking }: { ranking: Ranking }) {
  const read = useRead('summary', { productId: ranking.productId });
  const filtered = describeSlice(useAddress().params);
  return (
    <Panel title="Summary" about={`In reviewers’ own words${filtered && ', without the filter'}`}>
      <Loaded read={read}>
        {({ sentences }) =>
          sentences.length > 0 ? (
            <div className="columns">
              <Quotes quotations={sentences} ranking={ranking} />
            </div>
          ) : (
            <Notice icon={MessageSquareDashed} title="Nothing to quote yet" />
          )
        }
      </Loaded>
    </Panel>
  );
}
