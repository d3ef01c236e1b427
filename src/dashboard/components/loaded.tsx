import { Box, Button, Skeleton } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { Refusal } from '../data/backend.ts';
import { capitalized } from '../format.ts';
import { Notice } from './notice.tsx';

interface LoadedProps<Data> {
  read: UseQueryResult<Data>;
  height?: number;
  children(data: Data): ReactNode;
}

/** Shows a read's data, or its loading or failure. Figures outlast a lost server, but not a refusal. */
export function Loaded<Data>({ read, height = 200, children }: LoadedProps<Data>) {
  const { data, error, isPlaceholderData, refetch } = read;
  const refused = error instanceof Refusal && error.status < 500;
  if (data !== undefined && !refused) {
    return (
      <Box opacity={isPlaceholderData ? 0.6 : 1} aria-busy={isPlaceholderData}>
        {children(data)}
      </Box>
    );
  }
  if (!error) return <Skeleton height={height} radius="md" role="status" aria-label="Loading" />;
  if (!(error instanceof Refusal)) return <Notice icon={Unplug} title="The server cannot be reached" />;
  return (
    <Notice icon={CircleAlert} title="This cannot be shown" about={capitalized(error.message)}>
      {!refused && (
        <Button variant="default" onClick={() => refetch()}>
          Try again
        </Button>
      )}
    </Notice>
  );
}
