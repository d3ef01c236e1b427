import { Alert, Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { needsToken } from '../data/backend.ts';
import { describeFailure } from '../format.ts';
import { TokenForm } from './token-form.tsx';

interface WriteDialogProps {
  title: string;
  about: string;
  action: string;
  isDestructive?: boolean;
  ready?: boolean;
  write(): Promise<unknown>;
  onDone?(): void;
  onClose(): void;
  children?: ReactNode;
}

/** Asks before a write, and stays open until the server has taken it. */
export function WriteDialog(props: WriteDialogProps) {
  const { title, about, action, isDestructive, ready = true, write, onDone, onClose, children } = props;
  const { mutate, error, isPending } = useMutation({
    mutationFn: write,
    onSuccess: () => {
      onClose();
      onDone?.();
    },
  });
  return (
    <Modal opened onClose={onClose} title={title} radius="lg" closeButtonProps={{ 'aria-label': 'Close' }}>
      {needsToken(error) ? (
        <TokenForm title="This needs the write token" onSaved={mutate} />
      ) : (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            mutate();
          }}
        >
          <Stack>
            <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
              {about}
            </Text>
            {children}
            {error && <Alert color="red">{describeFailure(error)}</Alert>}
            <Group justify="flex-end" gap="xs">
              <Button variant="default" onClick={onClose}>
                Cancel
              </Button>
              <Button
                type="submit"
                color={isDestructive ? 'red.9' : undefined}
                disabled={!ready}
                loading={isPending}
              >
                {action}
              </Button>
            </Group>
          </Stack>
        </form>
      )}
    </Modal>
  );
}
