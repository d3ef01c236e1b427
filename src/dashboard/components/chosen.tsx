import { Button } from '@mantine/core';
import { X } from 'lucide-react';

/** Something that narrows a view, which a click undoes. */
export function Chosen({ label, onRemove }: { label?: string; onRemove(): void }) {
  return (
    <Button
      variant="light"
      size="xs"
      w="fit-content"
      maw="100%"
      h="auto"
      mih={30}
      py={4}
      fw={500}
      styles={{
        label: { whiteSpace: 'normal', overflowWrap: 'anywhere', lineHeight: 1.4, textAlign: 'start' },
      }}
      rightSection={<X size={14} />}
      aria-label={`Remove ${label}`}
      onClick={onRemove}
    >
      {label}
    </Button>
  );
}
