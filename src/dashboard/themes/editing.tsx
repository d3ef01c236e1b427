import { Affix, Button, CloseButton, Group, Loader, Modal, Paper, Text } from '@mantine/core';
import { type ReactNode, useRef } from 'react';
import { type Edit, undo } from '../../messages/taxonomy-sections.ts';
import { TokenForm } from '../components/token-form.tsx';
import { needsToken } from '../data/backend.ts';
import { report } from '../data/report.ts';
import { Save, useEditor } from '../data/use-editor.ts';
import { describeFailure } from '../format.ts';

/** Lets the views within it edit a product's taxonomy, and says how the last edit went. */
export function Editing({ productId, children }: { productId: string; children: ReactNode }) {
  const { mutate, reset, variables: edit, data, error, isPending } = useEditor(productId);
  const again = useRef(() => {});
  const undoing = useRef<Edit>(undefined);
  if (report || !productId) return children;

  const save = (edit: Edit, onSuccess?: () => void) => {
    again.current = () => mutate(edit, { onSuccess });
    again.current();
  };
  const action = (label: string, onClick: () => void) => (
    <Button variant="light" size="xs" flex="none" onClick={onClick}>
      {label}
    </Button>
  );
  return (
    <Save value={save}>
      {children}
      <Modal opened={needsToken(error)} onClose={reset} withCloseButton={false} padding={0} radius="lg">
        <TokenForm title="Editing needs the write token" onSaved={() => again.current()} />
      </Modal>
      <Affix position={{ bottom: 16, left: 12, right: 12 }} zIndex={150} className="edit-status">
        <div role="status" aria-label="Last edit">
          {edit && !needsToken(error) && (
            <Paper shadow="xl" py="xs" pl="md" pr="xs" mx="auto" w="fit-content" maw="min(640px, 100%)">
              <Group gap="sm" wrap="nowrap">
                {isPending && <Loader size="xs" />}
                <Text size="sm" lineClamp={3} c={error ? 'var(--complaint-text)' : undefined}>
                  {error ? `Not saved. ${describeFailure(error)}` : isPending ? 'Saving…' : edit.done}
                </Text>
                {error && action('Try again', () => again.current())}
                {data &&
                  edit !== undoing.current &&
                  action('Undo', () => {
                    undoing.current = undo(data.before, data.after);
                    save(undoing.current);
                  })}
                <CloseButton aria-label="Dismiss" onClick={reset} />
              </Group>
            </Paper>
          )}
        </div>
      </Affix>
    </Save>
  );
}
