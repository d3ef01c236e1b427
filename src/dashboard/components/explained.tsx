import { Text, Tooltip } from '@mantine/core';

export function Explained({ label, meaning }: { label: string; meaning: string }) {
  return (
    <Tooltip label={meaning}>
      <Text span inherit tabIndex={0} td="underline dotted">
        {label}
      </Text>
    </Tooltip>
  );
}
