import { TextInput } from '@mantine/core';
import { Search, SearchX } from 'lucide-react';
import { useAddress, useTyped } from '../address.ts';
import { AlertCard } from '../components/alert-card.tsx';
import { Chosen } from '../components/chosen.tsx';
import { DeleteReview } from '../components/delete-review.tsx';
import { Loaded } from '../components/loaded.tsx';
import { Notice } from '../components/notice.tsx';
import { Pager, usePaging } from '../components/pager.tsx';
import { Panel } from '../components/panel.tsx';
import { ReviewsCsvButton } from '../components/reviews-csv-button.tsx';
import { WholeReview } from '../components/whole-review.tsx';
import { useRead } from '../data/use-read.ts';
import { counted, TONES } from '../format.ts';
import type { ProductProps } from './product-props.ts';

const PAGE = 20;
const POLARITIES = ['positive', 'negative'] as const;

export function Reviews({ ranking: { productId }, alerts }: ProductProps) {
  const { params, filter, go, replace } = useAddress();
  const [typed, setTyped] = useTyped(params.search ?? '', (search) => replace({ search, page: undefined }));
  const { question, theme } = params;
  const polarity = POLARITIES.find((each) => each === params.polarity);
  const wanted = {
    productId,
    ...filter,
    alert: params.alert,
    question,
    theme,
    polarity,
    search: params.search?.trim() || undefined,
  };
  const read = useRead('reviews', { ...wanted, ...usePaging(PAGE) });
  const actions = (
    <>
      {params.alert && (
        <Chosen label="Counted by the alert" onRemove={() => go({ alert: undefined, page: undefined })} />
      )}
      {question && (
        <Chosen
          label={[`“${question}”`, polarity && TONES[polarity].label, theme && 'One theme']
            .filter(Boolean)
            .join(' · ')}
          onRemove={() => go({ question: undefined, theme: undefined, polarity: undefined, page: undefined })}
        />
      )}
      <TextInput
        role="searchbox"
        size="xs"
        aria-label="Search reviews"
        placeholder="Words, or a &quot;phrase&quot;"
        leftSection={<Search size={14} />}
        w={230}
        dir="auto"
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
      />
      <ReviewsCsvButton {...wanted} />
    </>
  );
  const alert = alerts.find(({ id }) => id === params.alert);
  return (
    <>
      {alert && <AlertCard alert={alert} />}
      <Panel
        title="Reviews"
        about={read.data && `${counted(read.data.total, 'review')}, newest first`}
        actions={actions}
      >
        <Loaded read={read} height={480}>
          {(page) => (
            <>
              {page.total === 0 && <Notice icon={SearchX} title="No reviews match" />}
              {page.items.map((review) => (
                <WholeReview
                  key={`${review.source} ${review.id}`}
                  review={review}
                  action={<DeleteReview id={review.id} source={review.source} words={review.text} />}
                />
              ))}
              <Pager page={page} limit={PAGE} />
            </>
          )}
        </Loaded>
      </Panel>
    </>
  );
}
