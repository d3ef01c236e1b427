import { Button, Group, TextInput } from '@mantine/core';
import { MessageCircleQuestion } from 'lucide-react';
import type { Ranking } from '../../messages/ranking.ts';
import { useAddress } from '../address.ts';
import { Loaded } from '../components/loaded.tsx';
import { Panel } from '../components/panel.tsx';
import { Reply } from '../components/reply.tsx';
import { Suggestion } from '../components/suggestion.tsx';
import { queryClient, useRead } from '../data/use-read.ts';
import type { ProductProps } from './product-props.ts';

const MATCHES = 10;

export function Ask({ ranking }: ProductProps) {
  const { params, go, changed } = useAddress();
  const question = params.q?.trim();
  const suggestions = [
    'What should we fix first?',
    'What do people ask for?',
    ...(ranking.meanRating === null ? [] : ['Why did the rating change?']),
    ...ranking.aspects.slice(0, 1).map(({ id }) => `What do people say about the ${id}?`),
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
              placeholder="Ask about the product, or any part of it"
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
      {question && <Answered key={question} ranking={ranking} question={question} />}
    </>
  );
}

function Answered({ ranking, question }: { ranking: Ranking; question: string }) {
  const { filter } = useAddress();
  return (
    <Loaded read={useRead('answer', { productId: ranking.productId, ...filter, q: question, top: MATCHES })}>
      {(answer) => <Reply answer={answer} ranking={ranking} />}
    </Loaded>
  );
}
