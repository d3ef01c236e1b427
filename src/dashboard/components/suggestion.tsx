import { Button } from '@mantine/core';

/** A ready-made question or comparison, one click away. */
export function Suggestion({ href, label }: { href: string; label: string }) {
  return (
    <Button component="a" href={href} variant="default" size="xs" radius="xl" fw={400} maw="100%">
      {label}
    </Button>
  );
}
