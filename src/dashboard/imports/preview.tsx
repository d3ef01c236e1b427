import { Alert, Box, Button, Group, Skeleton, Stack, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { CircleAlert } from 'lucide-react';
import { useState } from 'react';
import type { ImportOptions, ImportReceipt, Reading } from '../../messages/imports.ts';
import { Panel } from '../components/panel.tsx';
import { TokenForm } from '../components/token-form.tsx';
import { needsToken, Refusal } from '../data/backend.ts';
import { PATIENTLY, sendFile } from '../data/imports.ts';
import { counted, describeFailure } from '../format.ts';
import { Columns } from './columns.tsx';
import { Controls } from './controls.tsx';
import { Counts, Notes, Skips } from './outcome.tsx';
import { Sample } from './sample.tsx';
import type { ChosenFile } from './use-files.ts';

const TYPING_MS = 400;

interface PreviewProps {
  chosen: ChosenFile;
  onImported(receipt: ImportReceipt): void;
  onCancel(): void;
}

/** What importing a file would do, with the controls that correct how it is read. */
export function Preview({ chosen: { key, file }, onImported, onCancel }: PreviewProps) {
  const [options, setOptions] = useState<ImportOptions>({});
  const [settled] = useDebouncedValue(options, TYPING_MS);
  const [reading, setReading] = useState<Reading>();
  const preview = useQuery({
    queryKey: ['preview', key, settled],
    queryFn: async ({ signal }) => {
      const receipt = await sendFile(file, settled, signal).catch((error) => {
        // A file that is refused has mostly been read far enough to offer its columns.
        if (error instanceof Refusal && error.body.reading) setReading(error.body.reading);
        throw error;
      });
      setReading(receipt.reading);
      return receipt;
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const importer = useMutation({
    mutationFn: () => sendFile(file, options),
    onSuccess: onImported,
    ...PATIENTLY,
  });
  const error = preview.error ?? importer.error;
  const receipt = preview.error ? undefined : preview.data;
  const isStale = preview.isFetching || options !== settled;
  const correct = (corrected: ImportOptions) => {
    importer.reset();
    setOptions(corrected);
  };

  if (needsToken(error)) {
    const retry = () => (preview.error ? preview.refetch() : importer.mutate());
    return <TokenForm title="Importing needs the write token" onSaved={retry} />;
  }
  return (
    <Panel title={`Preview of ${file.name}`} about="Nothing is stored until you import it.">
      <Stack>
        {error && (
          <Alert color="red" icon={<CircleAlert size={18} />} title={`${file.name} cannot be imported yet`}>
            {describeFailure(error)}
          </Alert>
        )}
        {preview.isPending && (
          <Skeleton height={280} radius="md" role="status" aria-label="Reading the file" />
        )}
        {receipt && (
          <Stack gap="xs" opacity={isStale ? 0.6 : 1}>
            <Counts receipt={receipt} isPreview />
          </Stack>
        )}
        {reading && <Controls options={options} reading={reading} receipt={receipt} onChange={correct} />}
        {receipt && (
          <Box opacity={isStale ? 0.6 : 1} aria-busy={isStale}>
            <Sample receipt={receipt} />
          </Box>
        )}
        {reading?.columns && (
          <Columns reading={reading} map={options.map} onChange={(map) => correct({ ...options, map })} />
        )}
        {receipt && (
          <Stack gap="sm" opacity={isStale ? 0.6 : 1}>
            <Skips receipt={receipt} />
            <Notes notes={receipt.notes} />
          </Stack>
        )}
        <Group
          justify="flex-end"
          gap="xs"
          pos="sticky"
          bottom={0}
          py="xs"
          mb={-10}
          bg="var(--mantine-color-body)"
          style={{ zIndex: 3, borderTop: '1px solid var(--mantine-color-default-border)' }}
        >
          {importer.failureCount > 0 && importer.isPending && (
            <Text size="sm" c="dimmed" role="status">
              The server is catching up. Trying again shortly…
            </Text>
          )}
          <Button variant="default" onClick={onCancel} disabled={importer.isPending}>
            Cancel
          </Button>
          {preview.error && !isStale && !isLasting(preview.error) ? (
            <Button onClick={() => preview.refetch()}>Try again</Button>
          ) : (
            <Button
              onClick={() => importer.mutate()}
              disabled={!receipt?.accepted}
              loading={importer.isPending}
            >
              {receipt ? `Import ${counted(receipt.accepted, 'review')}` : 'Import'}
            </Button>
          )}
        </Group>
      </Stack>
    </Panel>
  );
}

const isLasting = (error: Error) => error instanceof Refusal && error.status < 500;
