import { Button, Select } from '@mantine/core';
import { CircleMinus, CirclePlus } from 'lucide-react';
import { use, useState } from 'react';
import type { MentionQuotation } from '../../messages/api.ts';
import { placeOf } from '../../messages/taxonomy-sections.ts';
import { isTrouble } from '../../messages/theme-basics.ts';
import { addExample, exclude } from '../../messages/theme-edits.ts';
import type { Theme } from '../../messages/themes.ts';
import { QUIET } from '../components/edit-menu.tsx';
import { Save } from '../data/use-editor.ts';
import { EditDialog, optionOf } from './edit-dialog.tsx';

export function DoesNotBelong({ theme, quotation }: { theme: Theme; quotation: MentionQuotation }) {
  const save = use(Save);
  // A rival is counted by its name alone, so there is nothing to teach it.
  if (!save || theme.kind === 'rival') return null;
  const clause = placeOf(quotation, quotation.term);
  return (
    <Button {...QUIET} leftSection={<CircleMinus size={12} />} onClick={() => save(exclude(theme, clause))}>
      Does not belong
    </Button>
  );
}

export function AddToTheme({ themes, quotation }: { themes: Theme[]; quotation: MentionQuotation }) {
  const save = use(Save);
  const [opened, setOpened] = useState(false);
  const [id, setId] = useState<string | null>(null);
  const troubles = themes.filter(isTrouble);
  if (!save || troubles.length === 0) return null;
  const theme = troubles.find((each) => each.id === id);
  return (
    <>
      <Button {...QUIET} leftSection={<CirclePlus size={12} />} onClick={() => setOpened(true)}>
        Add to a theme
      </Button>
      {opened && (
        <EditDialog
          title="Add to a theme"
          about="This sentence becomes an example, and the theme takes in the reviews that are close to it."
          action="Add"
          ready={theme !== undefined}
          onSubmit={() => theme && save(addExample(theme, placeOf(quotation)))}
          onClose={() => setOpened(false)}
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
        </EditDialog>
      )}
    </>
  );
}
