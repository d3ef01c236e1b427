import { Autocomplete, Button, Checkbox, Input, SegmentedControl } from '@mantine/core';
import { Pencil } from 'lucide-react';
import { use, useState } from 'react';
import type { MentionQuotation } from '../../messages/api.ts';
import { MAX_ASPECT_NAME_LENGTH } from '../../messages/limits.ts';
import type { Ranking } from '../../messages/ranking.ts';
import { withoutTags } from '../../messages/tags.ts';
import { placeOf } from '../../messages/taxonomy-sections.ts';
import { QUIET } from '../components/edit-menu.tsx';
import { Save } from '../data/use-editor.ts';
import { TONES } from '../format.ts';
import { EditDialog } from '../themes/edit-dialog.tsx';
import { asEntry, isEntry } from './aspect-menu.tsx';
import { correct } from './edits.ts';

interface CorrectProps {
  ranking: Ranking;
  aspect: string;
  quotation: MentionQuotation;
}

const POLARITIES = (['negative', 'neutral', 'positive'] as const).map((value) => ({
  value,
  label: TONES[value].label,
}));

export function CorrectButton(props: CorrectProps) {
  const [opened, setOpened] = useState(false);
  if (!use(Save)) return null;
  return (
    <>
      <Button {...QUIET} leftSection={<Pencil size={12} />} onClick={() => setOpened(true)}>
        Correct
      </Button>
      {opened && <CorrectDialog {...props} onClose={() => setOpened(false)} />}
    </>
  );
}

function CorrectDialog({ ranking, aspect, quotation, onClose }: CorrectProps & { onClose(): void }) {
  const save = use(Save);
  const [typed, setTyped] = useState(aspect);
  const [polarity, setPolarity] = useState(quotation.polarity);
  const [isNone, setNone] = useState(false);
  const name = asEntry(typed);
  const place = placeOf(quotation, quotation.term);
  return (
    <EditDialog
      title="Correct the quotation"
      about={`“${withoutTags(quotation.text)}”`}
      action="Correct"
      ready={isNone || isEntry(name)}
      onSubmit={() => save?.(correct({ ...place, aspect: isNone ? null : name, polarity }))}
      onClose={onClose}
    >
      <Autocomplete
        label="Aspect"
        data={ranking.aspects.map(({ id }) => id)}
        value={typed}
        onChange={setTyped}
        maxLength={MAX_ASPECT_NAME_LENGTH}
        disabled={isNone}
      />
      <Input.Wrapper label="Opinion" labelElement="div">
        <SegmentedControl
          aria-label="Opinion"
          fullWidth
          data={POLARITIES}
          value={polarity}
          onChange={setPolarity}
          disabled={isNone}
        />
      </Input.Wrapper>
      <Checkbox
        label="It is about no aspect"
        checked={isNone}
        onChange={(event) => setNone(event.currentTarget.checked)}
      />
    </EditDialog>
  );
}
