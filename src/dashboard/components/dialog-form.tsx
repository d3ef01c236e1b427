import { Button, type ButtonProps, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';

export interface DialogFormProps extends Pick<ButtonProps, 'color' | 'loading'> {
  about: string;
  action: string;
  ready?: boolean;
  onSubmit(): void;
  onClose(): void;
  children?: ReactNode;
}

/** What a dialog holds: an explanation, its fields, and the buttons. */
export function DialogForm({
  about,
  action,
  ready = true,
  color,
  loading,
  onSubmit,
  onClose,
  children,
}: DialogFormProps) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <Stack>
        <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
          {about}
        </Text>
        {children}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" color={color} disabled={!ready} loading={loading}>
            {action}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
