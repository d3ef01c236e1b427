import { MessageSquareDashed } from 'lucide-react';
import type { Ranking } from '../../messages/ranking.ts';
import { useAddress } from '../address.ts';
import { isRefusal } from '../data/backend.ts';
import { useRead } from '../data/use-read.ts';
import { Loaded } from './loaded.tsx';
import { Notice } from './notice.tsx';
import { Panel } from './panel.tsx';
import { Quotes } from './quote.tsx';

export function Summary({ ranking }: { ranking: Ranking }) {
  const read = useRead('summary', { productId: ranking.productId, ...useAddress().filter });
  // A new product's first summary may come after its ranking.
  const isEmpty = isRefusal(read.error, 404) || read.data?.sentences.length === 0;
  return (
    <Panel title="Summary" about="In reviewers’ own words">
      {isEmpty ? (
        <Notice icon={MessageSquareDashed} title="Nothing to quote yet" />
      ) : (
        <Loaded read={read}>
          {({ sentences }) => (
            <div className="columns">
              <Quotes quotations={sentences} ranking={ranking} />
            </div>
          )}
        </Loaded>
      )}
    </Panel>
  );
}
