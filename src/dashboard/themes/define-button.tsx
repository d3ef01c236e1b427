import { Button, Input, SegmentedControl, Textarea } from '@mantine/core';
import { Plus } from 'lucide-react';
import { use, useState } from 'react';
import { THEME_KINDS } from '../../messages/theme-basics.ts';
import { define } from '../../messages/theme-edits.ts';
import type { ThemeKind } from '../../messages/themes.ts';
import { addressOf } from '../address.ts';
import { Save } from '../data/use-editor.ts';
import { KINDS } from '../format.ts';
import { EditDialog, useNameField } from './edit-dialog.tsx';

export function DefineButton({ productId }: { productId: string }) {
  const [opened, setOpened] = useState(false);
  if (!use(Save)) return null;
  return (
    <>
      <Button variant="default" size="xs" leftSection={<Plus size={14} />} onClick={() => setOpened(true)}>
        Define a theme
      </Button>
      {opened && <DefineDialog productId={productId} onClose={() => setOpened(false)} />}
    </>
  );
}

function DefineDialog({ productId, onClose }: { productId: string; onClose(): void }) {
  const save = use(Save);
  const { name, valid, field } = useNameField(productId, '');
  const [kind, setKind] = useState<ThemeKind>('problem');
  const [lines, setLines] = useState('');
  const examples = kind === 'rival' ? [] : lines.split('\n').flatMap((line) => line.trim() || []);
  // A small theme would be out of sight on the overview.
  const showIt = () => location.assign(addressOf('definitions', { product: productId }));
  return (
    <EditDialog
      title="Define a theme"
      about="Name it as a customer would say it. It applies to all of this product’s reviews, past and future."
      action="Define"
      ready={valid}
      onSubmit={() => save?.(define(name, kind, examples), showIt)}
      onClose={onClose}
    >
      {field}
      <Input.Wrapper label="Kind" labelElement="div">
        <SegmentedControl
          aria-label="Kind"
          fullWidth
          data={THEME_KINDS.map((value) => ({ value, label: KINDS[value].label }))}
          value={kind}
          onChange={setKind}
        />
      </Input.Wrapper>
      {kind !== 'rival' && (
        <Textarea
          label="Examples"
          description="Optional: one phrase or sentence on each line"
          rows={4}
          value={lines}
          onChange={(event) => setLines(event.currentTarget.value)}
        />
      )}
    </EditDialog>
  );
}
