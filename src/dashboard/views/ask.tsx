import { Button, Grid, Group, Paper, TextInput } from '@mantine/core';
import { MessageCircleQuestion, SearchX } from 'lucide-react';
import type { Ranking } from '../../messages/ranking.ts';
import { useAddress } from '../address.ts';
import { fixesOf } from '../components/fix-list.tsx';
import { Loaded } from '../components/loaded.tsx';
import { Notice } from '../components/notice.tsx';
import { Panel } from '../components/panel.tsx';
import { Quotes } from '../components/quote.tsx';
import { Suggestion } from '../components/suggestion.tsx';
import { queryClient, useRead } from '../data/use-read.ts';
import { counted, number } from '../format.ts';
import type { ProductProps } from './product-props.ts';

const MATCHES = 10;

export function Ask({ ranking }: ProductProps) {
  const { params, go, changed } = useAddress();
  const question = params.q?.trim();
  const suggestions = [
    ...fixesOf(ranking)
      .slice(0, 1)
      .map(({ id }) => `What do people dislike about the ${id}?`),
    ...ranking.aspects.slice(0, 2).map(({ id }) => `What do people say about the ${id}?`),
  ];
  return (
    <>
      <Panel title="Ask the reviews" about="Every sentence of an answer is a quotation">
        <form
          onSubmit={(event) => {
            event.preventDefault();
            // The same question may have a new answer by now.
            queryClient.invalidateQueries({ queryKey: ['answer'] });
            go({ q: String(new FormData(event.currentTarget).get('q')) });
          }}
        >
          <Group gap="xs" wrap="nowrap">
            <TextInput
              key={question}
              name="q"
              defaultValue={question}
              aria-label="Question"
              placeholder="Ask about any part of the product"
              size="md"
              flex={1}
              leftSection={<MessageCircleQuestion size={18} />}
              required
              autoFocus
            />
            <Button type="submit" size="md">
              Ask
            </Button>
          </Group>
        </form>
        <Group gap="xs" mt="sm">
          {suggestions.map((q) => (
            <Suggestion key={q} href={changed({ q })} label={q} />
          ))}
        </Group>
      </Panel>
      {question && <Reply key={question} ranking={ranking} question={question} />}
    </>
  );
}

function Reply({ ranking, question }: { ranking: Ranking; question: string }) {
  const { filter } = useAddress();
  return (
    <Loaded read={useRead('answer', { productId: ranking.productId, ...filter, q: question, top: MATCHES })}>
      {({ sentences, matches, reviews, positive, negative }) =>
        sentences.length === 0 ? (
          <Paper>
            <Notice
              icon={SearchX}
              title="No review speaks to this"
              about="Try the words that a customer would use."
            />
          </Paper>
        ) : (
          <Grid>
            <Grid.Col span={{ base: 12, md: 6 }}>
              <Panel
                title="Answer"
                about={`Drawn from ${counted(reviews, 'review')}: ${number(positive)} in praise, ${counted(negative, 'complaint')}`}
              >
                <Quotes quotations={sentences} ranking={ranking} />
              </Panel>
            </Grid.Col>
            <Grid.Col span={{ base: 12, md: 6 }}>
              <Panel title="Closest sentences" about="Best match first">
                <Quotes quotations={matches} ranking={ranking} />
              </Panel>
            </Grid.Col>
          </Grid>
        )
      }
    </Loaded>
  );
}
