import { Modal, TextInput } from '@mantine/core';
import { useState } from 'react';
import { MAX_THEME_NAME_LENGTH } from '../../messages/theme-basics.ts';
import type { Theme } from '../../messages/themes.ts';
import { DialogForm, type DialogFormProps } from '../components/dialog-form.tsx';
import { useRead } from '../data/use-read.ts';
import { number } from '../format.ts';

export function EditDialog({ title, onSubmit, onClose, ...form }: DialogFormProps & { title: string }) {
  return (
    <Modal
      opened
      onClose={onClose}
      title={title}
      size="lg"
      radius="lg"
      closeButtonProps={{ 'aria-label': 'Close' }}
    >
      <DialogForm
        {...form}
        onClose={onClose}
        onSubmit={() => {
          onSubmit();
          onClose();
        }}
      />
    </Modal>
  );
}

/** The field for a theme's name, which may not be that of a defined theme other than those `replaced`. */
export function useNameField(productId: string, initial: string, replaced: Theme[] = []) {
  const [typed, setTyped] = useState(initial);
  const themes = useRead('themes', { productId }).data?.themes ?? [];
  const own = useRead('definitions', { productId }).data?.themes;
  const name = typed.trim();
  const taken =
    (own?.has(name) || themes.some((theme) => theme.defined && theme.name === name)) &&
    !replaced.some((theme) => theme.defined && theme.name === name);
  const field = (
    <TextInput
      label="Name"
      value={typed}
      onChange={(event) => setTyped(event.currentTarget.value)}
      maxLength={MAX_THEME_NAME_LENGTH}
      error={taken && 'You already have a theme of this name.'}
      data-autofocus
    />
  );
  return { name, valid: !taken && /[\p{L}\p{N}]/u.test(name), field };
}

export const optionOf = ({ id, name, reviews }: Theme) => ({
  value: id,
  label: `${name} (${number(reviews)})`,
});
