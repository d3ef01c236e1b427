import { Button, Group, Modal, Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { MAX_THEME_NAME_LENGTH } from '../../messages/theme-basics.ts';
import type { Theme } from '../../messages/themes.ts';
import { useRead } from '../data/use-read.ts';
import { number } from '../format.ts';

interface EditDialogProps {
  title: string;
  about: string;
  action: string;
  ready: boolean;
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

export function EditDialog({ title, about, action, ready, onSubmit, onClose, children }: EditDialogProps) {
  return (
    <Modal
      opened
      onClose={onClose}
      title={title}
      size="lg"
      radius="lg"
      closeButtonProps={{ 'aria-label': 'Close' }}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
          onClose();
        }}
      >
        <Stack>
          <Text size="sm" c="dimmed">
            {about}
          </Text>
          {children}
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" disabled={!ready}>
              {action}
            </Button>
          </Group>
        </Stack>
      </form>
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
