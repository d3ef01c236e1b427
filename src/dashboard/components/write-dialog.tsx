import { Alert, Modal } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { needsToken } from '../data/backend.ts';
import { describeFailure } from '../format.ts';
import { DialogForm, type DialogFormProps } from './dialog-form.tsx';
import { TokenForm } from './token-form.tsx';

interface WriteDialogProps extends Omit<DialogFormProps, 'onSubmit'> {
  title: string;
  isDestructive?: boolean;
  write(): Promise<unknown>;
  onDone?(): void;
}

/** Asks before a write, and stays open until the server has taken it. */
export function WriteDialog(props: WriteDialogProps) {
  const { title, isDestructive, write, onDone, onClose, children, ...form } = props;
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
        <DialogForm
          {...form}
          color={isDestructive ? 'red.9' : undefined}
          loading={isPending}
          onSubmit={mutate}
          onClose={onClose}
        >
          {children}
          {error && <Alert color="red">{describeFailure(error)}</Alert>}
        </DialogForm>
      )}
    </Modal>
  );
}
