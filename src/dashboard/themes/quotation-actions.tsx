import { Button, Select, Textarea } from '@mantine/core';
import { CircleMinus, CirclePlus } from 'lucide-react';
import { use, useState } from 'react';
import type { MentionQuotation } from '../../messages/api.ts';
import { isTrouble } from '../../messages/theme-basics.ts';
import type { Theme } from '../../messages/themes.ts';
import { addExample, exclude } from '../data/edits.ts';
import { Save } from '../data/use-editor.ts';
import { EditDialog, optionOf } from './edit-dialog.tsx';

const QUIET = {
  variant: 'subtle',
  color: 'gray',
  c: 'dimmed',
  size: 'compact-xs',
  fw: 500,
  flex: 'none',
} as const;

export function DoesNotBelong({ theme, quotation }: { theme: Theme; quotation: MentionQuotation }) {
  const save = use(Save);
  // A rival is counted by its name alone, so there is nothing to teach it.
  if (!save || theme.kind === 'rival') return null;
  const { text, term, from } = quotation;
  const clause = text.slice(term.from - from, term.to - from);
  return (
    <Button {...QUIET} leftSection={<CircleMinus size={12} />} onClick={() => save(exclude(theme, clause))}>
      Does not belong
    </Button>
  );
}

export function AddToTheme({ themes, quotation }: { themes: Theme[]; quotation: MentionQuotation }) {
  const save = use(Save);
  const [words, setWords] = useState<string>();
  const [id, setId] = useState<string | null>(null);
  const troubles = themes.filter(isTrouble);
  if (!save || troubles.length === 0) return null;
  const theme = troubles.find((each) => each.id === id);
  return (
    <>
      <Button {...QUIET} leftSection={<CirclePlus size={12} />} onClick={() => setWords(quotation.text)}>
        Add to a theme
      </Button>
      {words !== undefined && (
        <EditDialog
          title="Add to a theme"
          about="These words become an example, and the theme takes in the reviews that are close to it."
          action="Add"
          ready={theme !== undefined && words.trim() !== ''}
          onSubmit={() => theme && save(addExample(theme, words.trim()))}
          onClose={() => setWords(undefined)}
        >
          <Select
            label="Theme"
            placeholder="Search the themes"
            nothingFoundMessage="No such theme"
            data={troubles.map(optionOf)}
            value={id}
            onChange={setId}
            searchable
          />
          <Textarea
            label="Example"
            description="Keep the words that tell of the trouble"
            rows={3}
            value={words}
            onChange={(event) => setWords(event.currentTarget.value)}
          />
        </EditDialog>
      )}
    </>
  );
}
