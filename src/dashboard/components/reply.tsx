import { Anchor, Grid, Paper, Stack, Table } from '@mantine/core';
import { SearchX } from 'lucide-react';
import { countedIn, nothingIn, stanceIn } from '../../messages/describe-answer.ts';
import type { Polarity } from '../../messages/opinions.ts';
import type { Ranking } from '../../messages/ranking.ts';
import type { Answer } from '../../messages/summary.ts';
import { addressOf, useAddress } from '../address.ts';
import { cost, counted, describeSlice, number, rating } from '../format.ts';
import { KindBadge } from '../themes/theme-name.tsx';
import { Notice } from './notice.tsx';
import { Panel } from './panel.tsx';
import { Quotes } from './quote.tsx';
import { Waterfall } from './waterfall.tsx';

interface ReplyProps {
  answer: Answer;
  ranking: Ranking;
}

export function Reply({ answer, ranking }: ReplyProps) {
  const { about, slice, change, reviews, themes, sentences, matches } = answer;
  if (reviews === 0 && !change) {
    const hint = describeSlice(slice) || (about === 'topic' && 'Try the words that a customer would use.');
    return (
      <Paper>
        <Notice icon={SearchX} title={nothingIn(answer)} about={hint} />
      </Paper>
    );
  }
  return (
    <Stack>
      {change && <Change change={change} answer={answer} ranking={ranking} />}
      <Grid>
        <Grid.Col span={{ base: 12, md: 6 }}>
          <Panel title="Answer" about={<Counts answer={answer} />}>
            <Quotes quotations={sentences} ranking={ranking} />
          </Panel>
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 6 }} order={about === 'topic' ? 1 : -1}>
          <Stack>
            {themes.length > 0 && <Themes answer={answer} />}
            {about === 'topic' && (
              <Panel title="Closest sentences" about="Best match first">
                <Quotes quotations={matches} ranking={ranking} />
              </Panel>
            )}
          </Stack>
        </Grid.Col>
      </Grid>
    </Stack>
  );
}

function Change({
  change,
  answer: { productId, slice },
  ranking,
}: ReplyProps & { change: NonNullable<Answer['change']> }) {
  const { before, meanRating, explanation } = change;
  const [a, b] = [before, slice].map((each) => ({ slice: { ...each, productId }, ranking }));
  return (
    <Panel
      title="Why the rating moved"
      about={`From ${rating(meanRating.a)} (${describeSlice(before)}) to ${rating(meanRating.b)} (${describeSlice(slice)})`}
    >
      <Waterfall explanation={explanation} sides={{ a, b }} />
    </Panel>
  );
}

function useReviewsLink({ productId, query }: Answer) {
  const { filter } = useAddress();
  return (narrower: { polarity?: Polarity; theme?: string }) =>
    addressOf('reviews', { product: productId, ...filter, question: query, ...narrower });
}

/** Each count leads to its reviews. */
function Counts({ answer }: { answer: Answer }) {
  const { slice, reviews, positive, negative } = answer;
  const linkTo = useReviewsLink(answer);
  const stance = stanceIn(answer);
  const link = (label: string, polarity?: Polarity) => (
    <Anchor inherit href={linkTo({ polarity })}>
      {label}
    </Anchor>
  );
  return (
    <>
      {stance && stance !== 'divided' && `${stance} in `}
      {link(counted(reviews, 'review'))} {countedIn(answer)}
      {stance === 'divided' && (
        <>
          : {link(`${number(positive)} in praise`, 'positive')},{' '}
          {link(counted(negative, 'complaint'), 'negative')}
        </>
      )}
      {describeSlice(slice) && ` · ${describeSlice(slice)}`}
    </>
  );
}

function Themes({ answer }: { answer: Answer }) {
  const { productId: product, about, slice, themes } = answer;
  const linkTo = useReviewsLink(answer);
  const hasCosts = themes.some((theme) => theme.cost !== null);
  return (
    <Panel title={about === 'topic' ? 'Related themes' : 'Themes'}>
      <Table>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Theme</Table.Th>
            <Table.Th ta="right">Reviews</Table.Th>
            {hasCosts && <Table.Th ta="right">Cost</Table.Th>}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {themes.map((theme) => (
            <Table.Tr key={theme.id}>
              <Table.Td>
                <Anchor
                  inherit
                  dir="auto"
                  mr={6}
                  // The reasons for leaving are counted among those who leave, and a theme's page counts all.
                  href={
                    about === 'leaving'
                      ? linkTo({ theme: theme.id })
                      : addressOf('theme', { product, theme: theme.id, ...slice })
                  }
                >
                  {theme.name}
                </Anchor>
                <KindBadge kind={theme.kind} />
              </Table.Td>
              <Table.Td ta="right">{number(theme.reviews)}</Table.Td>
              {hasCosts && (
                <Table.Td ta="right" style={{ whiteSpace: 'nowrap' }}>
                  {cost(theme, 2)}
                </Table.Td>
              )}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
