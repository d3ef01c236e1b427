import { Button } from '@mantine/core';
import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import { WriteDialog } from '../components/write-dialog.tsx';
import { undoImport } from '../data/imports.ts';

export function UndoButton({ id, name, onUndone }: { id: string; name: string; onUndone(id: string): void }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button
        variant="default"
        size="xs"
        flex="none"
        leftSection={<Undo2 size={14} />}
        aria-label={`Undo the import of ${name}`}
        onClick={() => setAsking(true)}
      >
        Undo
      </Button>
      {asking && (
        <WriteDialog
          title="Undo this import?"
          about={`The reviews that ${name} added are removed, and those that it changed are restored. Whatever was sent since stays.`}
          action="Undo import"
          write={() => undoImport(id)}
          onDone={() => onUndone(id)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
